"""Cashing up: what each till should hold, and the hand-over of what it does hold."""

from dataclasses import dataclass, field
from decimal import Decimal

from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Desk, Role
from tournaments.core.money import money

from ..models import Event, Handover

CENT = Decimal("0.01")


@dataclass
class Till:
    """The cash of one desk or, with no desk, of the door."""

    desk: Desk | None
    taken: Decimal = Decimal(0)  # Less refunds and reversals.
    waived: Decimal = Decimal(0)
    handovers: list[Handover] = field(default_factory=list)

    def __str__(self) -> str:
        return str(self.desk or _("At the door"))

    @property
    def desk_id(self) -> int | None:
        return self.desk.pk if self.desk else None

    @property
    def counted(self) -> Decimal:
        return sum((each.counted for each in self.handovers), Decimal(0))

    @property
    def difference(self) -> Decimal:
        """What the hand-overs were over by, or short of if below zero."""
        return sum((each.difference for each in self.handovers), Decimal(0))

    @property
    def expected(self) -> Decimal:
        """What has come in since the last hand-over."""
        return self.taken - sum(each.expected for each in self.handovers)


def tills(event: Event) -> dict[int | None, Till]:
    """Every till by its desk's id, the door's last."""
    found = {till.desk_id: till for till in map(Till, [*event.desks.all(), None])}
    sums = event.payments.order_by().values_list("desk").annotate(Sum("amount"), Sum("waived"))
    for desk_id, taken, waived in sums:
        # SQLite adds decimals as floating-point numbers.
        found[desk_id].taken, found[desk_id].waived = taken.quantize(CENT), waived.quantize(CENT)
    for handover in event.handovers.filter(voided_at=None):
        found[handover.desk_id].handovers.append(handover)
    return found


@action(Role.ORGANISER)
def hand_over(
    event: Event,
    actor: Actor,
    desk_id: int | None,
    expected: Decimal,
    counted: Decimal,
    note: str = "",
) -> Handover:
    """`expected` is what the page showed while the money was being counted."""
    till = tills(event).get(desk_id)
    if till is None or till.expected != expected:
        raise Refusal("till-changed", _("The till has changed meanwhile. Please count it again."))
    log(
        event,
        actor,
        "cash.handed-over",
        desk=till,
        counted=money(counted, event.currency),
        expected=money(expected, event.currency),
    )
    return event.handovers.create(
        desk=till.desk, expected=expected, counted=counted, received_by=actor.name, note=note
    )


@action(Role.ORGANISER)
def void_handover(event: Event, actor: Actor, handover_id: int) -> None:
    handover = event.handovers.get(pk=handover_id)
    if not handover.voided_at:
        handover.voided_at = timezone.now()
        handover.save()
        counted = money(handover.counted, event.currency)
        log(event, actor, "cash.handover-undone", counted=counted)


@action(Role.ORGANISER)
def change_note(event: Event, actor: Actor, handover_id: int, note: str) -> None:
    """The note may name somebody who wants to be erased, so the log does not repeat it."""
    if event.handovers.filter(pk=handover_id).exclude(note=note).update(note=note):
        log(event, actor, "cash.note-changed")
