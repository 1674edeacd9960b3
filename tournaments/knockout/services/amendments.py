"""Changing a result that others rest on: only the players concerned move."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.actions import Actor, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.names import listing
from tournaments.registration.models import Entry, Event
from tournaments.scoring.models import Deal

from ..models import Departure, Ruling, Table
from ..state import Day, StageState, TableState, load_day, load_table
from .guards import is_superseded, update_status
from .seating import give_seat


class Remedy(TextChoices):
    """The organiser's choice when the wrong player has played on already."""

    STAND = "stand", gettext_lazy("The seats stay as they are")
    REPLAY = (
        "replay",
        gettext_lazy("Move the players, and play those tables again from the first deal"),
    )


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

    def __str__(self) -> str:
        if self.table is None:
            message = _("%(name)s is through, but every table is full or has begun to play.")
        elif self.is_too_late:
            message = _("%(name)s is through and %(other)s is not, but table %(table)s has begun.")
        elif self.outgoing:
            message = _("%(name)s takes the seat at table %(table)s, and %(other)s gives it up.")
        else:
            message = _("%(name)s joins table %(table)s.")
        table = self.table and self.table.table.number
        words = message % {"name": self.incoming, "other": self.outgoing, "table": table}
        return f"{self.table.stage}: {words}" if self.table else words


@contextmanager
def amending(
    event: Event, actor: Actor, before: TableState, consent: Consent, notes: Sequence[str] = ()
) -> Iterator[None]:
    """Wrap a change to a table's results. If the table is confirmed, follow it through."""
    if not before.is_confirmed:
        yield
        consent.require(list(notes))
        return
    was_through = before.ranking.through
    yield
    after = load_table(event, before.table.pk)
    notes = list(notes)
    if not after.is_decided:
        unconfirm(event, after.table)
        message = _("%(table)s is no longer decided, so it is reopened.")
        notes.append(message % {"table": after.table})
    elif set(after.ranking.through) != set(was_through):
        _forget_rulings(after.table)
        if not is_superseded(after):
            notes.append(_describe(after, was_through))
    reconcile(event, actor, before.stage.number, consent, notes + _demotions(before, after))


@step
def unconfirm(event: Event, table: Table) -> None:
    Table.objects.filter(pk=table.pk).update(confirmed_at=None)
    _forget_rulings(table)
    update_status(event)


@step
def reconcile(
    event: Event, actor: Actor, number: int, consent: Consent, notes: Sequence[str] = ()
) -> None:
    """Bring the seats of the published stage after stage `number` into line with its results."""
    day = load_day(event)
    stage, following = day.stage(number), day.stage(number + 1)
    if stage is None or stage.open_tables:
        consent.require(list(notes))
        return
    moves, spare = _differences(day, stage, following) if following else ([], [])
    kept = [
        _("%(name)s keeps the seat, since nobody else is owed it.") % {"name": e} for e in spare
    ]
    lapsed = [] if following else _lapsed_promotions(day, stage)
    consent.require([*notes, *map(str, moves), *kept, *lapsed], _remedies(moves))
    _drop_spent_rulings(stage)
    for move in moves:
        if move.is_too_late and consent.remedy == Remedy.STAND:
            _let_stand(event, actor, stage, move, consent.reason)
        else:
            _carry_out(event, actor, move, consent.reason)
    if spare:
        keep_the_seated(event)


@step
def keep_the_seated(event: Event) -> None:
    """Give a place to all who sit in a stage without one, and whom nobody is to replace."""
    day = load_day(event)
    for stage, following in pairwise(day.stages):
        vacancies = iter(stage.vacancies)
        placeless = following.table_of.keys() - stage.holders.keys() - day.departures.keys()
        for player in () if stage.open_tables else sorted(placeless):
            vacant = next(vacancies, None)
            kind = Ruling.Kind.PROMOTED if vacant else Ruling.Kind.KEPT
            table = vacant or stage.table_of[player]
            day.entries[player].rulings.create(table=table.table, kind=kind)


def _differences(
    day: Day, stage: StageState, following: StageState
) -> tuple[list[Move], list[Entry]]:
    """The moves needed, and those seated without a place whom nobody is waiting to replace."""
    seated, is_latest = following.table_of, following is day.current
    incoming = [p for p in stage.holders if p not in seated and p not in day.departures]
    outgoing = [p for p in seated if p not in stage.holders]
    # Those still playing give way first: a leaver's seat is taken only if it is needed.
    outgoing.sort(key=lambda player: player in day.departures)
    free = (seat for seat in following.free_seats() if not seat[1] or seat[1].pk not in outgoing)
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


def _remedies(moves: list[Move]) -> tuple[Remedy, ...]:
    late = [move for move in moves if move.is_too_late]
    if not late:
        return ()
    # Ours: once the final's first deal is recorded, nobody is replaced.
    can_replay = all(m.is_latest and m.table and not m.table.format.is_last for m in late)
    return (Remedy.STAND, Remedy.REPLAY) if can_replay else (Remedy.STAND,)


def _let_stand(event: Event, actor: Actor, stage: StageState, move: Move, reason: str) -> None:
    table = stage.holders[move.incoming.pk].table
    move.incoming.rulings.create(table=table, kind=Ruling.Kind.BARRED, reason=reason)
    if move.outgoing:
        move.outgoing.rulings.create(table=table, kind=Ruling.Kind.KEPT, reason=reason)
    log(event, actor, "ruling.stays-out", name=move.incoming, reason=reason)


def _carry_out(event: Event, actor: Actor, move: Move, reason: str) -> None:
    assert move.table, "a move with no seat can only be let stand"
    if move.is_too_late:
        _wipe(event, move.table)
        log(
            event,
            actor,
            "ruling.plays-again",
            table=move.table.table.number,
            name=move.incoming,
            reason=reason,
        )
    give_seat(move.table, move.incoming, move.outgoing)
    log(
        event,
        actor,
        "ruling.seated",
        name=move.incoming,
        table=move.table.table.number,
        other=move.outgoing or "–",
    )


def _wipe(event: Event, state: TableState) -> None:
    """Void everything that a table has played, so that it starts again."""
    now, number = timezone.now(), state.stage.number
    state.table.sheet.deals.exclude(state=Deal.State.ILLEGAL).update(state=Deal.State.VOID)
    state.table.void_tie_break()
    Ruling.objects.filter(entry__in=state.players, table__stage=state.stage).update(undone_at=now)
    leavers = Departure.objects.filter(entry__in=state.players, stage_number__gte=number)
    leavers.update(stage_number=number, after_deals=0)
    unconfirm(event, state.table)


def _forget_rulings(table: Table) -> None:
    """A ruling on one result does not carry over to another."""
    on_results = table.rulings.filter(
        kind__in=[Ruling.Kind.KEPT, Ruling.Kind.BARRED], undone_at=None
    )
    on_results.update(undone_at=timezone.now())


def _drop_spent_rulings(stage: StageState) -> None:
    """Undo the promotions whose vacancy has gone, or that the results have made needless."""
    for ruling in stage.rulings:
        held = stage.holders.get(ruling.entry_id)
        is_spent = not held or held.table != ruling.table or ruling.entry_id in held.ranking.through
        if is_spent and ruling.kind in {Ruling.Kind.PROMOTED, Ruling.Kind.KEPT}:
            Ruling.objects.filter(pk=ruling.pk).update(undone_at=timezone.now())


def _lapsed_promotions(day: Day, stage: StageState) -> list[str]:
    message = _("%(name)s had taken a vacant place, but none is vacant now.")
    lapsed = stage.ruled(Ruling.Kind.PROMOTED) - stage.holders.keys()
    return [message % {"name": day.entries[player]} for player in sorted(lapsed)]


def _demotions(before: TableState, after: TableState) -> list[str]:
    """An offer once accepted stands, but the organiser should know if its ground has gone."""
    message = _("%(name)s keeps the vacant place already taken, but now ranks lower at the table.")
    was, now = before.ranking.places, after.ranking.places
    promoted = [each.entry_id for each in before.rulings if each.kind == Ruling.Kind.PROMOTED]
    fallen = [player for player in promoted if now.get(player, 0) > was.get(player, 0)]
    return [message % {"name": entry} for entry in after.names(fallen)]


def _describe(after: TableState, was_through: list[int]) -> str:
    now_through = after.ranking.through
    if after.format.is_last:
        return _("%(name)s becomes the champion.") % {"name": listing(after.names(now_through))}
    return _("Now through: %(names)s. No longer through: %(others)s.") % {
        "names": listing(after.names([p for p in now_through if p not in was_through])) or "–",
        "others": listing(after.names([p for p in was_through if p not in now_through])) or "–",
    }
