from random import Random

from tests.access import EVERYONE
from tests.registration.samples import make_event
from tournaments.records.models import Record
from tournaments.records.seating import Seating

WHO = {
    "records:check": EVERYONE,
    "records:tap": EVERYONE,
    "records:advice": EVERYONE,
    "records:replay": EVERYONE,
}


def build():
    competition = make_event("cup")
    text = Seating("cukas", ("Anna", "Jānis"), 1).play(Random(1))
    return competition, {"record_id": Record.objects.create(competition=competition, text=text).pk}
