"""Services that add a line to the ledger: payments, waivers, refunds and reversals."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.core.money import money

from ..models import Entry, Event, Payment


def own_tills(actor: Actor) -> list[int | None]:
    """Of somebody who is no organiser: their desk's, and for a referee the door's."""
    return [*filter(None, [actor.desk_id]), *([None] if Role.REFEREE in actor.roles else [])]


def visible_to(event: Event, actor: Actor) -> QuerySet[Payment]:
    lines = event.payments.select_related("entry", "desk", "reversal", "reverses")
    if actor.is_organiser:
        return lines
    own = Q(desk=actor.desk_id or 0)
    return lines.filter(own | Q(desk=None) if None in own_tills(actor) else own)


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
    if not actor.is_organiser:
        desk_id = actor.desk_id
    elif desk_id:
        event.desks.get(pk=desk_id)
    return collect(event, actor, event.entries.listed().get(pk=entry_id), desk_id)


@action(Role.ORGANISER)
def waive(event: Event, actor: Actor, entry_id: int, note: str = "") -> Payment:
    entry = event.entries.listed().get(pk=entry_id)
    _require_debt(event, actor, entry)
    line = Payment(entry=entry, kind=Payment.Kind.WAIVER, waived=entry.owed, note=note)
    return _write(event, actor, line)


def refundable(entry: Entry) -> Decimal:
    """A disqualified player's fee is kept (T7); what was paid beyond it is not the fee."""
    return entry.overpaid if entry.is_disqualified else entry.cash


def till_of(entry: Entry) -> int | None:
    """The desk whose till holds the most of a player's money, or None for the door."""
    held = Counter[int | None]()
    for line in entry.payments.all():
        held[line.desk_id] += int(100 * line.amount)
    return held.most_common(1)[0][0] if held else None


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
    mistake = event.payments.get(pk=payment_id)
    Reversible(event, actor).require(mistake)
    return _write(event, actor, reversal_of(mistake))


def reversal_of(mistake: Payment) -> Payment:
    return Payment(
        entry=mistake.entry,
        kind=Payment.Kind.REVERSAL,
        amount=-mistake.amount,
        waived=-mistake.waived,
        reverses=mistake,
        desk=mistake.desk,
    )


def to_give_back(reversal: Payment) -> str:
    amount = money(-reversal.amount, reversal.event.currency)
    return _("Give back %(amount)s.") % {"amount": amount}


class Reversible:
    """The lines that somebody may reverse, known for a whole page in a fixed number of queries."""

    def __init__(self, event: Event, actor: Actor) -> None:
        self.event, self.actor = event, actor

    def __contains__(self, line: Payment) -> bool:
        try:
            self.require(line)
        except Refusal:
            return False
        return True

    def require(self, line: Payment) -> None:
        if line.is_reversed or line.kind == Payment.Kind.REVERSAL:
            raise Refusal("reversed", _("This has been reversed already."))
        counted_at = self._counted_at.get(line.desk_id)
        is_in_hand = line.desk_id in own_tills(self.actor) and not (
            counted_at and line.at <= counted_at
        )
        if not (self.actor.is_organiser or (line.kind == Payment.Kind.PAYMENT and is_in_hand)):
            raise Refusal("not-allowed", _("Only the organiser can reverse this now."))
        if line.amount > line.entry.cash:
            raise Refusal("refunded", _("This money has been refunded. Reverse the refund first."))
        if line.entry_id in self._disqualified:
            _require_refundable(line.entry, line.amount)

    @cached_property
    def _counted_at(self) -> dict[int | None, datetime]:
        standing = self.event.handovers.filter(voided_at=None).order_by()
        return dict(standing.values_list("desk").annotate(Max("at")))

    @cached_property
    def _disqualified(self) -> Collection[int]:
        return self.event.descriptor.disqualified(self.event)


def _require_debt(event: Event, actor: Actor, entry: Entry) -> None:
    if event.status == Event.Status.CANCELLED:
        raise Refusal("cancelled", _("This tournament has been cancelled."))
    if not entry.has_place:
        message = _("%(name)s has no place, so no fee is due.")
        raise Refusal("no-place", message % {"name": entry})
    if entry.is_paid:
        paid = _("%(name)s has nothing left to pay.") % {"name": entry}
        advice = _("If you have just been given money, give it back.")
        raise Refusal("paid", f"{paid} {advice}")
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
