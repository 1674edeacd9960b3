"""The formats of a stage. Each says how its tables are scored, and when they end."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

from games.wording import gettext_noop

from .final import Final, Leaver, final_dealer, play_final
from .table import GoingOut, Ranking, Scale, dealer, rank_table


class Play(NamedTuple):
    """What has happened at one table."""

    seats: Sequence[int]
    results: Sequence[GoingOut]
    leavers: Sequence[Leaver]
    advance: int
    scale: Scale
    tie_break: Sequence[int]
    # They left after the table had finished: they stay in its ranking, but play no more.
    gone_since: Collection[int] = ()
    excuses_absence: bool = False


class StageFormat(ABC):
    key: ClassVar[str]  # Stored with the stage.
    title: ClassVar[str]
    is_timed: ClassVar[bool]
    eliminates: ClassVar[bool]  # Each deal's loser leaves, and there are no points.
    is_last: ClassVar[bool]  # It has one table, whose winner is the champion.
    is_cup: ClassVar[bool] = False  # It is played beside a stage, and has no cut.

    @abstractmethod
    def players_of(self, play: Play, number: int) -> list[int]:
        """Who plays that deal, in the order of their seats."""

    @abstractmethod
    def dealer_after(self, play: Play, number: int) -> int:
        """Who deals the deal that follows this one."""

    @abstractmethod
    def missed(self, play: Play, leaver: Leaver) -> int:
        """How many deals have been played without a leaver who would have been in them."""

    @abstractmethod
    def rank(self, play: Play) -> Ranking: ...

    @abstractmethod
    def is_decided(self, ranking: Ranking) -> bool:
        """Whether the results so far say who goes on."""


class Ordinary(StageFormat):
    """Deals against the clock (T3), after which those with the fewest points advance (T5)."""

    key = "ordinary"
    title = gettext_noop("Stage %(number)s")
    is_timed = True
    eliminates = False
    is_last = False

    def players_of(self, play: Play, number: int) -> list[int]:
        if number <= len(play.results):
            return [seat for seat in play.seats if seat in play.results[number - 1].players]
        gone = {*(leaver.player for leaver in play.leavers), *play.gone_since}
        return [seat for seat in play.seats if seat not in gone]

    def dealer_after(self, play: Play, number: int) -> int:
        loser = play.results[number - 1].order[-1]
        return dealer(play.seats, self.players_of(play, number + 1), loser)

    def missed(self, play: Play, leaver: Leaver) -> int:
        return sum(leaver.player not in each.players for each in play.results[leaver.after_deals :])

    def rank(self, play: Play) -> Ranking:
        left = {leaver.player for leaver in play.leavers}
        ranked = [seat for seat in play.seats if seat not in left]
        return rank_table(
            ranked, play.results, play.scale, play.advance, play.tie_break, play.excuses_absence
        )

    def is_decided(self, ranking: Ranking) -> bool:
        return not ranking.tied


class Consolation(Ordinary):
    """Ours: a round of the consolation cup. Nobody advances from it, so no tie needs settling."""

    key = "consolation"
    title = gettext_noop("Consolation round %(number)s")
    is_cup = True


class Elimination(StageFormat):
    """The final: each deal's loser leaves, until one player remains (T6)."""

    key = "final"
    title = gettext_noop("Final")
    is_timed = False
    eliminates = True
    is_last = True

    def players_of(self, play: Play, number: int) -> list[int]:
        return self._after(play, number - 1).remaining

    def dealer_after(self, play: Play, number: int) -> int:
        loser = play.results[number - 1].order[-1]
        return final_dealer(play.seats, self.players_of(play, number + 1), loser)

    def missed(self, play: Play, leaver: Leaver) -> int:
        """Ours: the first of them counts as lost, so the leaver cannot return."""
        was_out = any(each.order[-1] == leaver.player for each in play.results)
        return 0 if was_out else len(play.results[leaver.after_deals :])

    def rank(self, play: Play) -> Ranking:
        final = self._after(play, len(play.results))
        winner = list(final.places)[:1] if len(final.remaining) <= 1 else []
        return Ranking(final.places, Counter(), Counter(), Counter(), through=winner, tied=[])

    def is_decided(self, ranking: Ranking) -> bool:
        return list(ranking.places.values()).count(1) <= 1

    def _after(self, play: Play, deals: int) -> Final:
        leavers = [leaver for leaver in play.leavers if leaver.after_deals <= deals]
        losers = [result.order[-1] for result in play.results[:deals]]
        return play_final(play.seats, losers, leavers)


ORDINARY, FINAL, CONSOLATION = Ordinary(), Elimination(), Consolation()
FORMATS: dict[str, StageFormat] = {each.key: each for each in (ORDINARY, FINAL, CONSOLATION)}
