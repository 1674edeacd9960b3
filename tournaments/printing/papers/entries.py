"""The papers of the desks and the door."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.models import Desk
from tournaments.core.names import alphabetical
from tournaments.registration.models import Event
from tournaments.registration.services import cash, ledger

from ..document import Facts, Side, batches

SIGN_UP_LINES = 18
RECEIPTS_ON_A_SHEET = 4
DOOR_LINES = 30
LEDGER_LINES = 35
CASH_LINES = 11  # Each may be several lines high, with a long name or a note.


def sign_up(event: Event, actor: Actor) -> list[Side]:
    lines = range(1, SIGN_UP_LINES + 1)
    return [
        Side("sign_up", _("Sign-up sheet"), {"desk": desk, "lines": lines})
        for desk in desks_of(event, actor)
    ]


def blank_receipts(event: Event, actor: Actor) -> list[Side]:
    return [
        Side("blank_receipts", "", {"desk": desk, "copies": range(RECEIPTS_ON_A_SHEET)})
        for desk in desks_of(event, actor)
    ]


def receipt(event: Event, actor: Actor, payment_id: int) -> list[Side]:
    payment = event.payments.get(pk=payment_id)
    if not ledger.visible_to(event, actor).contains(payment):
        raise PermissionDenied
    return [Side("receipt", "", {"payment": payment, "sum": payment.amount + payment.waived})]


def door_list(event: Event, actor: Actor) -> list[Side]:
    """It lies open on a table, so it has no contact details."""
    placed = sorted(event.entries.placed().with_ledger(), key=alphabetical)
    waiting = list(event.entries.waiting().with_ledger())
    facts = {"placed": len(placed), "free": event.capacity - len(placed)}
    lists = [(_("Door list"), placed)]
    if waiting:
        lists.append((_("Waiting list"), waiting))
    sheets = [
        Side("door_list", title, {**facts, "entries": part, "is_queue": entries is waiting})
        for title, entries in lists
        for part in batches(entries, DOOR_LINES)
    ]
    return [*sheets, Side("door_list", _("At the door"), {**facts, "blanks": range(DOOR_LINES)})]


def cash_report(event: Event, actor: Actor) -> list[Side]:
    tills = cash.tills(event).values()
    totals = {
        figure: sum(getattr(till, figure) for till in tills)
        for figure in ("taken", "waived", "counted", "difference", "expected")
    }
    debts = [entry.owed for entry in event.entries.placed().with_ledger() if entry.owed]
    summary = {"totals": totals, "debtors": len(debts), "owed": sum(debts)}
    sheets = _till_sheets(list(tills), summary)
    lines = list(ledger.visible_to(event, actor))
    for till in tills:
        if own := [line for line in lines if line.desk_id == till.desk_id]:
            sheets += [
                Side("ledger", till, {"till": till, "lines": part, "is_last": part[-1] is own[-1]})
                for part in batches(own, LEDGER_LINES)
            ]
    return sheets


def _till_sheets(tills: list[cash.Till], summary: Facts) -> list[Side]:
    """The tills, and their hand-overs: below them if there is room, else on further sheets."""
    # A till that still holds money gets an empty line, for its last count.
    counts = [
        (till, each) for till in tills for each in [*till.handovers, *[None] * bool(till.expected)]
    ]
    parts: list[Facts] = [{"tills": part} for part in batches(tills, CASH_LINES)]
    parts[-1] = {**parts[-1], **summary}
    if len(tills) + len(counts) <= CASH_LINES:
        parts[-1] = {**parts[-1], "counts": counts}
    else:
        parts += [{"counts": part} for part in batches(counts, CASH_LINES)]
    return [
        Side("cash", _("Cash report"), {**part, "is_last": part is parts[-1]}) for part in parts
    ]


def desks_of(event: Event, actor: Actor) -> list[Desk | None]:
    """A desk's staff get their own. An event without desks gets a sheet with no desk's name."""
    desks = event.desks.all() if actor.is_organiser else event.desks.filter(pk=actor.desk_id or 0)
    return [*desks] or [None]
