"""The ranking of a season, from the places and points that each player has earned."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple


class Result(NamedTuple):
    """One player's part in one finished game."""

    game: int
    day: date
    number: int
    """Which game of that day it was."""
    place: int
    points: Fraction


@dataclass(frozen=True)
class Formula:
    """The club ranks by total points. Ours: the options."""

    best_games: int | None = None
    by_average: bool = False
    minimum_games: int = 1

    def counted(self, results: Sequence[Result]) -> Sequence[Result]:
        if self.best_games is None or len(results) <= self.best_games:
            return results
        return sorted(results, key=lambda r: (-float(r.points), r.place))[: self.best_games]

    def progress(self, results: Sequence[Result], counts: Sequence[int]) -> list[float]:
        """What the ranking goes by after so many of these results, for a chart."""
        earned = [result.points.numerator / result.points.denominator for result in results]
        figures = []
        for count in counts:
            counted = (
                sorted(earned[:count])[-self.best_games :] if self.best_games else earned[:count]
            )
            figures.append(sum(counted) / (len(counted) if self.by_average and counted else 1))
        return figures

    def tally(self, results: Sequence[Result]) -> "Tally":
        counted = self.counted(results)
        taken = Counter(result.place for result in counted)
        return self.summed(
            total(result.points for result in counted),
            (taken[1], taken[2], taken[3]),
            games=len(results),
            wins=sum(result.place == 1 for result in results),
        )

    def summed(
        self, points: Fraction, podiums: tuple[int, int, int], *, games: int, wins: int
    ) -> "Tally":
        """From the points, and the firsts, seconds and thirds, of the games that count."""
        average = points / min(games, self.best_games or games)
        # The club breaks a tie for the title by firsts, seconds and thirds. Ours: for every rank.
        merit = (average if self.by_average else points, *podiums)
        qualifies = not self.by_average or games >= self.minimum_games
        return Tally(points, games, average, wins, merit, qualifies)


@dataclass(frozen=True)
class Tally:
    points: Fraction
    games: int
    average: Fraction
    wins: int
    merit: tuple[Fraction, int, int, int]
    """What the ranking compares: more is better."""
    qualifies: bool


def total(points: Iterable[Fraction]) -> Fraction:
    """An exact sum. Adding whole numerators first is several times faster than `sum`."""
    numerators: Counter[int] = Counter()
    for each in points:
        numerators[each.denominator] += each.numerator
    return sum((Fraction(top, bottom) for bottom, top in numerators.items()), Fraction())


def ranks(tallies: Mapping[int, Tally]) -> dict[int, int]:
    """The rank of each player who qualifies. Ours: players still level share it."""
    merits = {player: tally.merit for player, tally in tallies.items() if tally.qualifies}
    first_with: dict[tuple[Fraction, int, int, int], int] = {}
    for rank, merit in enumerate(sorted(merits.values(), reverse=True), 1):
        first_with.setdefault(merit, rank)
    return {player: first_with[merit] for player, merit in merits.items()}
