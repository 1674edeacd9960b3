from decimal import Decimal

from tests.access import ACCOUNTS, DESKS, EVERYONE, ORGANISERS, REFEREES
from tests.people import ORGANISER
from tests.registration.samples import add_players, make_event
from tournaments.registration.models import Entry, Invitee
from tournaments.registration.services import cash, door, entries

AUDIENCES = [
    (EVERYONE, "register correct cancel restore door-code no-invitations"),
    (ACCOUNTS, "create"),
    (DESKS, "desk pay-at-desk"),
    (DESKS | REFEREES, "cash reverse"),
    (REFEREES, "door walk-in check-in check-out"),
    (ORGANISERS, "edit points postpone call-off reopen add-desk rename-desk remove-desk announce"),
    (ORGANISERS, "entries add entry pay waive refund merge erase"),
    (ORGANISERS, "release undo-release hand-over void-handover handover-note"),
    (ORGANISERS, "write stop-mail remove-mail invite"),
]
WHO = {f"registration:{name}": who for who, names in AUDIENCES for name in names.split()}


def build():
    event = make_event()
    desk = event.desks.first()
    [absent] = add_players(event, ["Anna"], checked_in=False)
    release = door.release(event, ORGANISER)
    entry = entries.register_at_desk(event, ORGANISER, Entry(name="Jānis", desk=desk))
    invitee = Invitee.objects.create(entry=entry, email="janis@example.com")
    message = event.messages.create(group="everybody", subject="Parking", body="In the yard.")
    return event, {
        "number": entry.number,
        "message_id": message.pk,
        "registration:no-invitations.token": invitee.token,
        "token": entry.token,
        "entry_id": entry.pk,
        "double_id": absent.pk,
        "desk_id": desk.pk,
        "payment_id": entry.payments.get().pk,
        "release_id": release.pk,
        "handover_id": cash.hand_over(event, ORGANISER, desk.pk, Decimal(2), Decimal(2)).pk,
    }
