from tests.access import EVERYONE, ORGANISERS
from tests.registration.samples import make_event

WHO = {
    "scoring:worker": EVERYONE,
    "scoring:no-network": EVERYONE,
    "scoring:manifest": EVERYONE,
    "scoring:place-again": ORGANISERS,
    "scoring:set-aside": ORGANISERS,
}


def build():
    event = make_event("cup")
    return event, {"unplaced_id": event.unplaced_deals.create(table_id=1, fields={}).pk}
