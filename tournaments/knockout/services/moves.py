"""Making the next stage's seats follow a changed result: only the players concerned move."""

from dataclasses import dataclass
from itertools import chain, zip_longest

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, step
from tournaments.core.audit import log
from tournaments.registration.models import Entry, Event
from tournaments.scoring.models import Deal

from ..models import Departure, Ruling, Table
from ..state import Day, StageState, TableState
from ..state.fates import missed_deals
from .guards import unconfirm
from .previews import Remedy
from .seating import give_seat


@dataclass(frozen=True)
class Move:
    """What the next stage's seating needs in order to follow the results."""

    incoming: Entry
    outgoing: Entry | None
    table: TableState | None  # None when there is no seat to be had.
    is_latest: bool  # No stage after that table's is published.

    @property
    def is_too_late(self) -> bool:
        # A table that scores on paper has no deals yet, however long it has played.
        has_begun = self.table is None or self.table.has_begun or self.table.stage.started_at
        return bool(has_begun) or not self.is_latest

    @property
    def remedies(self) -> set[Remedy]:
        """Of a move that is too late. Ours: after the final's first deal, nobody is replaced."""
        table = self.table
        if table is None or not self.is_latest or (table.format.is_last and table.has_begun):
            return {Remedy.STAND}
        can_join = table.deals and not self.outgoing
        return {Remedy.STAND, Remedy.REPLAY, *([Remedy.RETURN] if can_join else [])}

    @property
    def question(self) -> str:
        """Why a move that is too late needs a ruling."""
        if self.table is None:
            message = _(
                "By the results %(name)s would go on, but every table is full or has begun to play."
            )
        elif self.outgoing:
            message = _(
                "By the results %(name)s would go on and %(other)s would not, "
                "but table %(table)s has begun."
            )
        else:
            message = _("By the results %(name)s would go on, but table %(table)s has begun.")
        return self.say(message)

    def say(self, message: str, **facts: object) -> str:
        table = self.table and self.table.table.number
        words = message % {"name": self.incoming, "other": self.outgoing, "table": table, **facts}
        return f"{self.table.stage}: {words}" if self.table else words


def differences(
    day: Day, stage: StageState, following: StageState
) -> tuple[list[Move], list[Entry]]:
    """The moves needed, and those seated without a place whom nobody is waiting to replace."""
    seated, is_latest = following.table_of, following is day.current
    incoming = [p for p in stage.holders if p not in seated and p not in day.departures]
    outgoing = [p for p in seated if p not in stage.holders]
    # Those still playing give way first: a leaver's seat is taken only if it is needed.
    outgoing.sort(key=lambda player: player in day.departures)
    free = chain(
        (seat for seat in following.free_seats() if not seat[1] or seat[1].pk not in outgoing),
        ((table, None) for table in following.tables_to_join()),
    )
    moves, spare = [], []
    for newcomer, ousted in zip_longest(incoming, outgoing):
        if newcomer and ousted:
            moves.append(
                Move(day.entries[newcomer], day.entries[ousted], seated[ousted], is_latest)
            )
        elif newcomer:
            table, leaver = next(free, (None, None))
            moves.append(Move(day.entries[newcomer], leaver, table, is_latest))
        elif ousted not in day.departures:
            spare.append(day.entries[ousted])
    return moves, spare


@step
def let_stand(event: Event, actor: Actor, stage: StageState, move: Move, reason: str) -> list[str]:
    table = stage.holders[move.incoming.pk].table
    move.incoming.rulings.create(table=table, kind=Ruling.Kind.BARRED, reason=reason)
    log(event, actor, "ruling.stays-out", name=move.incoming, reason=reason)
    said = [_("%(name)s stays out despite the result.") % {"name": move.incoming}]
    if move.outgoing:
        move.outgoing.rulings.create(table=table, kind=Ruling.Kind.KEPT, reason=reason)
    if move.outgoing and move.outgoing.pk not in stage.departures:
        log(event, actor, "ruling.keeps-seat", name=move.outgoing)
        said.append(_("%(name)s keeps the seat.") % {"name": move.outgoing})
    return said


@step
def make(event: Event, actor: Actor, move: Move, remedy: str, reason: str) -> list[str]:
    state = move.table
    assert state, "a move with no seat can only be let stand"
    facts = {"name": move.incoming, "table": state.table.number}
    if move.outgoing:
        said = [
            move.say(_("%(name)s takes the seat at table %(table)s, and %(other)s gives it up."))
        ]
    else:
        said = [move.say(_("%(name)s joins table %(table)s."))]
    if move.is_too_late and remedy == Remedy.REPLAY:
        said += _start_again(event, move, state)
        log(event, actor, "ruling.plays-again", reason=reason, **facts)
    elif state.deals:
        said.append(missed_deals(move.incoming, len(state.deals)))
        log(
            event, actor, "ruling.missed", name=move.incoming, count=len(state.deals), reason=reason
        )
    give_seat(state, move.incoming, move.outgoing)
    log(event, actor, "ruling.seated", other=move.outgoing or "–", **facts)
    return said


def _start_again(event: Event, move: Move, state: TableState) -> list[str]:
    """Void everything that a table has played, and give it a whole stage's time from now."""
    now, number = timezone.now(), state.stage.number
    state.table.sheet.deals.exclude(state=Deal.State.ILLEGAL).update(state=Deal.State.VOID)
    state.table.void_tie_break()
    Ruling.objects.filter(entry__in=state.players, table__stage=state.stage).update(undone_at=now)
    leavers = Departure.objects.filter(entry__in=state.players, stage_number__gte=number)
    leavers.update(stage_number=number, after_deals=0)
    unconfirm(event, state)
    row = Table.objects.filter(pk=state.pk)
    row.update(finished_at=None, excuses_absence=False)
    said = []
    if played := state.deals + state.disputes:
        message = _("Table %(table)s starts again. Deals struck out: %(count)s.")
        said.append(move.say(message, count=len(played)))
    if state.format.is_timed and state.stage.started_at:
        gone = state.stage_clock.length - state.stage_clock.left(now)
        row.update(extra_seconds=max(0, round(gone.total_seconds())))
        message = _("Table %(table)s gets a whole stage's time: %(minutes)s min.")
        said.append(move.say(message, minutes=state.stage.minutes))
    return said
