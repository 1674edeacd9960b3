"""What a person is asked about a disputed entry, and what waits for a ruling anywhere."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from tournaments.core.actions import Actor
from tournaments.core.digests import digest
from tournaments.core.models import Competition

from .models import Deal, UnplacedDeal
from .pad import Pad, ScoredKind, pad_of
from .services.arrivals import may_be_one_deal


class Comparison(NamedTuple):
    """One player's part of two results."""

    name: str
    first: str
    second: str


@dataclass
class Question:
    pad: Pad
    deal: Deal

    @cached_property
    def first(self) -> Deal | None:
        """The result that counts in its place for now."""
        return self.pad.state.counting(*self.deal.place)

    @property
    def is_repeat(self) -> bool:
        return self.first is not None and self.pad.agree(self.first.result, self.deal.result)

    @property
    def is_too_soon(self) -> bool:
        return may_be_one_deal(self.pad, self.deal, self.pad.state.last)

    @cached_property
    def number(self) -> int | None:
        """Which deal it would be as one more."""
        return self.pad.number_for(self.deal)

    @property
    def why_not_next(self) -> str:
        """Of one that has no rival and cannot count as yet, though play goes on."""
        state = self.pad.state
        if self.first or self.number or state.play_has_stopped:
            return ""
        return self.pad.why_unfit(state.next_number, self.deal.result)

    @property
    def may_replace(self) -> bool:
        return bool(self.deal.penalty) or self.pad.fits(self.deal.number, self.deal.result)

    @property
    def words(self) -> str:
        return self.pad.state.spell(self.deal)

    @property
    def obstacle(self) -> StrOrPromise:
        return self.pad.obstacles.get(self.deal.obstacle, "")

    @property
    def rows(self) -> list[Comparison]:
        first, second = (self.pad.by_player(d) for d in (self.first or self.deal, self.deal))
        return [Comparison(*one, other) for one, (_, other) in zip(first, second, strict=True)]

    @property
    def behind(self) -> list[str]:
        return [self.pad.state.spell(deal) for deal in self.pad.state.behind(self.deal)]

    @property
    def since(self) -> list[tuple[Deal, str]]:
        """What counts after the first or, with no first, at the end of the sheet."""
        state, first = self.pad.state, self.first
        later = [d for d in state.in_turn if d.turn > first.turn] if first else state.in_turn[-1:]
        return [(each, state.spell(each)) for each in later]

    @property
    def is_for_the_table(self) -> bool:
        """Whether the table that sent it may answer, with no referee."""
        is_own = self.deal.entered_by == self.pad.actor.name
        return is_own and self.is_repeat and not self.deal.obstacle

    @property
    def signature(self) -> str:
        """Of all that is shown, so that a ruling from a stale page is refused."""
        shown = [self.deal, *self.pad.state.behind(self.deal), *self.pad.state.in_turn]
        shown = [each for each in shown if each.number >= self.deal.number - 1]
        facts = [(each.pk, each.number, self.pad.state.figures(each)) for each in shown]
        return digest(facts)


def questions(pad: Pad) -> list[Question]:
    """One for each dispute that does not wait behind another."""
    disputed = {deal.pk for deal in pad.state.disputes}
    return [Question(pad, deal) for deal in pad.state.disputes if deal.waits_for_id not in disputed]


def disputed_pads(competition: Competition, actor: Actor) -> list[Pad]:
    lookup = cast(ScoredKind, competition.descriptor).pad.table_lookup
    disputes = Deal.objects.filter(sheet__competition=competition, state=Deal.State.DISPUTED)
    tables = disputes.order_by(lookup).values_list(lookup, flat=True).distinct()
    return [pad_of(competition, actor, table_id) for table_id in tables]


def unplaced(competition: Competition) -> QuerySet[UnplacedDeal]:
    return competition.unplaced_deals.filter(settled_at=None)


def unplaced_at(pad: Pad) -> list[str]:
    kept = unplaced(pad.competition).filter(table_id=pad.table_id)
    return [pad.spell_fields(each.fields) for each in kept]
