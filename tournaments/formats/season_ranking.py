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

    def tally(self, results: Sequence[Result]) -> "Tally":
        counted = self.counted(results)
        points = total(result.points for result in counted)
        average = points / len(counted)
        taken = Counter(result.place for result in counted)
        # The club breaks a tie for the title by firsts, seconds and thirds. Ours: for every rank.
        merit = (average if self.by_average else points, taken[1], taken[2], taken[3])
        return Tally(
            points=points,
            games=len(results),
            average=average,
            wins=sum(result.place == 1 for result in results),
            merit=merit,
            qualifies=not self.by_average or len(results) >= self.minimum_games,
        )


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
