from decimal import Decimal

from tests.access import ACCOUNTS, DESKS, EVERYONE, ORGANISERS, REFEREES
from tests.people import ORGANISER
from tests.registration.samples import add_players, make_event
from tournaments.registration.models import Entry
from tournaments.registration.services import cash, door, entries

AUDIENCES = [
    (EVERYONE, "register ticket correct cancel restore"),
    (ACCOUNTS, "create"),
    (DESKS, "desk pay-at-desk cash reverse"),
    (REFEREES, "door walk-in check-in check-out"),
    (ORGANISERS, "edit points postpone call-off reopen add-desk rename-desk remove-desk announce"),
    (ORGANISERS, "entries add entry pay waive refund merge erase"),
    (ORGANISERS, "release undo-release hand-over void-handover"),
]
WHO = {f"registration:{name}": who for who, names in AUDIENCES for name in names.split()}


def build():
    event = make_event()
    desk = event.desks.first()
    [absent] = add_players(event, ["Anna"], checked_in=False)
    release = door.release(event, ORGANISER)
    entry = entries.register_at_desk(event, ORGANISER, Entry(name="Jānis", desk=desk))
    return event, {
        "token": entry.token,
        "entry_id": entry.pk,
        "double_id": absent.pk,
        "desk_id": desk.pk,
        "payment_id": entry.payments.get().pk,
        "release_id": release.pk,
        "handover_id": cash.hand_over(event, ORGANISER, desk.pk, Decimal(2), Decimal(2)).pk,
    }
