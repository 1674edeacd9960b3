"""Services that add a line to the ledger: payments, waivers, refunds and reversals."""

from collections.abc import Sequence
from decimal import Decimal

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.core.money import money

from ..models import Entry, Event, Payment


def visible_to(event: Event, actor: Actor) -> QuerySet[Payment]:
    """A desk sees its own cash only, and a referee that of the door."""
    lines = event.payments.select_related("entry", "desk", "reversal", "reverses")
    return lines if actor.is_organiser else lines.filter(desk=actor.desk_id)


def last_receipt(event: Event, actor: Actor, entry: Entry) -> Payment | None:
    standing = visible_to(event, actor).filter(kind=Payment.Kind.PAYMENT, reversal=None)
    return standing.filter(entry=entry).last()


@step
def book(event: Event, actor: Actor, lines: Sequence[Payment]) -> None:
    """Number and save new lines in a fixed number of queries."""
    last = event.payments.aggregate(last=Max("number", default=0))["last"]
    for number, line in enumerate(lines, last + 1):
        line.event, line.number, line.taken_by = event, number, actor.name
    Payment.objects.bulk_create(lines)


@step
def collect(event: Event, actor: Actor, entry: Entry, desk_id: int | None) -> Payment:
    """Take what the entry owes."""
    _require_debt(event, actor, entry)
    return _write(event, actor, Payment(entry=entry, amount=entry.owed, desk_id=desk_id))


@action(Role.DESK)
def take_fee(event: Event, actor: Actor, entry_id: int, desk_id: int | None = None) -> Payment:
    """A desk's staff take it into their own till; an organiser names a desk, or none."""
    entries = event.entries.listed()
    if not actor.is_organiser:
        desk_id = actor.desk_id
        entries = entries.filter(desk=desk_id)
    elif desk_id:
        event.desks.get(pk=desk_id)
    return collect(event, actor, entries.get(pk=entry_id), desk_id)


@action(Role.ORGANISER)
def waive(event: Event, actor: Actor, entry_id: int, note: str = "") -> Payment:
    entry = event.entries.listed().get(pk=entry_id)
    _require_debt(event, actor, entry)
    line = Payment(entry=entry, kind=Payment.Kind.WAIVER, waived=entry.owed, note=note)
    return _write(event, actor, line)


def refundable(entry: Entry) -> Decimal:
    """A disqualified player's fee is kept (T7); what was paid beyond it is not the fee."""
    return entry.overpaid if entry.is_disqualified else entry.cash


@action(Role.ORGANISER)
def refund(
    event: Event,
    actor: Actor,
    entry_id: int,
    amount: Decimal,
    desk_id: int | None = None,
    note: str = "",
) -> Payment:
    entry = event.entries.listed().get(pk=entry_id)
    desk = event.desks.get(pk=desk_id) if desk_id else None
    actor.require_shown(entry.cash)
    if not 0 < amount <= entry.cash:
        message = _("A refund must be more than nothing, and at most what was paid: %(amount)s.")
        paid = money(entry.cash, event.currency)
        raise Refusal("bad-refund", message % {"amount": paid}, field="amount")
    _require_refundable(entry, amount)
    line = Payment(entry=entry, kind=Payment.Kind.REFUND, amount=-amount, desk=desk, note=note)
    return _write(event, actor, line)


@action(Role.DESK, Role.REFEREE)
def reverse(event: Event, actor: Actor, payment_id: int) -> Payment:
    """Strike out a line that was a mistake, in the till where it was made."""
    mistake = visible_to(event, actor).get(pk=payment_id)
    if mistake.is_reversed or mistake.kind == Payment.Kind.REVERSAL:
        raise Refusal("reversed", _("This has been reversed already."))
    counted = event.handovers.filter(desk=mistake.desk, voided_at=None, at__gte=mistake.at)
    if not actor.is_organiser and (mistake.kind != Payment.Kind.PAYMENT or counted.exists()):
        raise Refusal("not-allowed", _("Only the organiser can reverse this now."))
    if mistake.amount > mistake.entry.cash:
        raise Refusal("refunded", _("This money has been refunded. Reverse the refund first."))
    _require_refundable(mistake.entry, mistake.amount)
    line = Payment(
        entry=mistake.entry,
        kind=Payment.Kind.REVERSAL,
        amount=-mistake.amount,
        waived=-mistake.waived,
        reverses=mistake,
        desk=mistake.desk,
    )
    return _write(event, actor, line)


def _require_debt(event: Event, actor: Actor, entry: Entry) -> None:
    if event.status == Event.Status.CANCELLED:
        raise Refusal("cancelled", _("This tournament has been cancelled."))
    if not entry.has_place:
        message = _("%(name)s has no place, so no fee is due.")
        raise Refusal("no-place", message % {"name": entry})
    if entry.is_paid:
        raise Refusal("paid", _("%(name)s has nothing left to pay.") % {"name": entry})
    message = _("The amount to pay has changed to %(amount)s, so nothing was done.")
    actor.require_shown(entry.owed, message % {"amount": money(entry.owed, event.currency)})


def _require_refundable(entry: Entry, amount: Decimal) -> None:
    if amount > refundable(entry):
        raise Refusal("disqualified", _("A disqualified player's fee is not refunded."))


def _write(event: Event, actor: Actor, line: Payment) -> Payment:
    book(event, actor, [line])
    amount = money(abs(line.amount + line.waived), event.currency)
    log(event, actor, f"ledger.{line.kind}", amount=amount, number=line.number, name=line.entry)
    return line
