"""Changing a result that others rest on, and following it through."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.names import listing
from tournaments.registration.models import Entry, Event

from ..models import Ruling
from ..state import Day, StageState, TableState, load_day, load_table
from .guards import forget_rulings, place_of, unconfirm
from .moves import Move, differences, let_stand, make
from .previews import Remedy, decide


@dataclass(frozen=True)
class FollowUp:
    """What is still to be done after a stage's results have changed."""

    stage: StageState | None = None
    moves: list[Move] = field(default_factory=list)
    spare: list[Entry] = field(default_factory=list)  # Seated, with no place and no rival.
    notes: list[str] = field(default_factory=list)

    @property
    def questions(self) -> list[str]:
        return [move.question for move in self.moves if move.is_too_late]

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """Those that suit every move that is too late."""
        late = [move.remedies for move in self.moves if move.is_too_late]
        return tuple(each for each in Remedy if late and all(each in some for some in late))

    def finish(self, event: Event, actor: Actor, remedy: str, reason: str) -> list[str]:
        """Do it, and say what was done."""
        said = list(self.notes)
        if self.stage is None:
            return said
        _drop_spent_rulings(self.stage)
        for move in self.moves:
            if move.is_too_late and remedy == Remedy.STAND:
                said += let_stand(event, actor, self.stage, move, reason)
            else:
                said += make(event, actor, move, remedy, reason)
        if self.spare:
            keep_the_seated(event)
        kept = _("%(name)s keeps the seat, since nobody else is owed it.")
        return said + [kept % {"name": entry} for entry in self.spare]

    def decide(
        self, before: Day, actor: Actor, consent: Consent, notes: Sequence[str] = ()
    ) -> None:
        def finish(remedy: str) -> list[str]:
            return self.finish(before.event, actor, remedy, consent.reason)

        decide(before, actor, consent, [*notes, *self.questions], finish, self.remedies)


@contextmanager
def amending(
    event: Event, actor: Actor, before: TableState, consent: Consent, notes: Sequence[str] = ()
) -> Iterator[None]:
    """Wrap a change to a table's deals, and follow it through."""
    # While an ordinary table plays, its places are provisional and change with every deal.
    decides_fates = before.is_confirmed or before.is_being_settled or before.format.eliminates
    day = load_day(event) if decides_fates else None
    yield
    if before.tie_break and not load_table(event, before.pk).settled_tie:
        before.table.void_tie_break()
        log(event, actor, "tie.lapsed", **place_of(before))
    if day:
        follow_table(event, before).decide(day, actor, consent, notes)
    else:
        consent.require(list(notes))


@step
def follow_table(event: Event, before: TableState) -> FollowUp:
    """After a change at a table. If it is confirmed but no longer decided, it is reopened."""
    if not before.is_confirmed or before.format.is_cup:
        return FollowUp()
    after, notes = load_table(event, before.pk), []
    if not after.is_decided:
        unconfirm(event, max(before, after, key=lambda state: len(state.deals)))
        message = _("%(table)s is no longer decided, so it is reopened.")
        notes.append(message % {"table": after.table})
        if after.tied:
            notes.append(
                _("The tie is to be settled anew: %(names)s.") % {"names": listing(after.tied)}
            )
    elif set(after.ranking.through) != set(before.ranking.through):
        forget_rulings(after.table)
    rest = follow_stage(load_day(event), before.stage.number)
    return replace(rest, notes=[*notes, *_demotions(before, after), *rest.notes])


def follow_stage(day: Day, number: int) -> FollowUp:
    """What brings the seats of the stage after stage `number` into line with its results."""
    stage, following = day.stage(number), day.stage(number + 1)
    if stage is None or stage.open_tables:
        return FollowUp()
    if following:
        return FollowUp(stage, *differences(day, stage, following))
    return FollowUp(stage, notes=_lapsed_promotions(day, stage))


@step
def reconcile(event: Event, actor: Actor, number: int, consent: Consent) -> None:
    """Follow up a stage whose last table has just been confirmed."""
    day = load_day(event)
    rest = follow_stage(day, number)
    if rest.moves or rest.spare or rest.notes:
        rest.decide(day, actor, consent)
    else:
        rest.finish(event, actor, "", "")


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
