from tests.access import EVERYONE, ORGANISERS
from tests.publicity.samples import dress
from tests.registration.samples import make_event

AUDIENCES = [
    (EVERYONE, "privacy calendar picture paper-picture"),
    (ORGANISERS, "overview edit-texts edit-privacy upload remove-picture again"),
    (ORGANISERS, "add-sponsor edit-sponsor remove-sponsor"),
]
WHO = {f"publicity:{name}": who for who, names in AUDIENCES for name in names.split()}


def build():
    event = dress(make_event())
    return event, {
        "digest": event.pictures.get(use="cover").digest,
        "use": "cover",
        "sponsor_id": event.sponsors.get().pk,
    }
