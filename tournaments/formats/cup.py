"""Ours: the consolation cup's tables, and what a place at one earns."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import permutations

from .draw import lot
from .plan import LARGEST_TABLE, SMALLEST_TABLE, table_counts
from .season_points import DEFAULT_SCALES, awards

FEWEST_CUP_PLAYERS = 3
# A season's scales, by the table's size.
CUP_SCALES = {size: DEFAULT_SCALES[size] for size in range(FEWEST_CUP_PLAYERS, LARGEST_TABLE + 2)}
# A small field is drawn many times over, since most of its players have met. A large one, once.
DRAWS_TIMES_PLAYERS = 400

Seating = list[list[int]]  # Players' numbers by table and seat.


class Meetings:
    """How often any two players have shared a table."""

    def __init__(self, tables: Iterable[Iterable[int]]) -> None:
        self.times: dict[int, Counter[int]] = defaultdict(Counter)
        for table in tables:
            for one, other in permutations(table, 2):
                self.times[one][other] += 1

    def at(self, table: Iterable[int], player: int) -> int:
        met = self.times[player]
        return sum(met[other] for other in table if other in met)

    def repeated_in(self, seating: Seating) -> int:
        return sum(self.at(table, player) for table in seating for player in table) // 2


def draw_round(players: Collection[int], earlier: Iterable[Iterable[int]], seed: str) -> Seating:
    """At the fewest tables, keeping apart those who shared one of the `earlier` where it can."""
    meetings, tables = Meetings(earlier), table_counts(len(players))[0]

    def attempt(number: int) -> Seating:
        queue = sorted(players, key=lambda player: lot(seed, f"table{number}", player))
        seating = [queue[start::tables] for start in range(tables)]
        while sum(_part(player, seating, meetings) for player in _repeating(seating, meetings)):
            pass
        return seating

    attempts = map(attempt, range(max(1, DRAWS_TIMES_PLAYERS // len(players))))
    return [
        sorted(table, key=lambda player: lot(seed, "seat", player))
        for table in min(attempts, key=meetings.repeated_in)
    ]


def fit_round(
    seating: Seating, players: Collection[int], earlier: Iterable[Iterable[int]]
) -> Seating:
    """Fit a round to those who have joined or stopped, moving as few others as possible.

    A table keeps its index, so one that closes stays in the list, empty.
    """
    meetings, playing = Meetings(earlier), set(players)
    homeless = sorted(playing.difference(*seating))
    fitted = [[player for player in table if player in playing] for table in seating]
    in_use = sum(map(bool, fitted))
    count = min(table_counts(len(playing)), key=lambda each: abs(each - in_use))
    fitted += [[] for _ in range(count - len(fitted))]
    by_size = sorted(fitted, key=len, reverse=True)
    tables = by_size[:count]
    for closed in by_size[count:]:
        homeless += closed
        closed.clear()
    for player in homeless:
        short = [table for table in tables if len(table) < SMALLEST_TABLE]
        roomy = short or [table for table in tables if len(table) < LARGEST_TABLE] or tables
        min(roomy, key=lambda table: (meetings.at(table, player), len(table))).append(player)
    while count > 1 and not all(SMALLEST_TABLE <= len(table) <= LARGEST_TABLE for table in tables):
        min(tables, key=len).append(max(tables, key=len).pop())  # The last to come moves.
    return fitted


def earnings(places: Mapping[int, int], seats: int) -> dict[int, Fraction]:
    """By player. Whoever has left the table has no place."""
    return dict(zip(places, awards(list(places.values()), CUP_SCALES[seats]), strict=True))


def _repeating(seating: Seating, meetings: Meetings) -> list[int]:
    return [player for table in seating for player in table if meetings.at(table, player)]


def _part(player: int, seating: Sequence[list[int]], meetings: Meetings) -> bool:
    """Swap a player with the first at another table for whom that lessens the repeats."""
    index = next(index for index, table in enumerate(seating) if player in table)
    home = seating[index]
    mates = [each for each in home if each != player]
    if not (repeats := meetings.at(mates, player)):
        return False
    for table in [*seating[index + 1 :], *seating[:index]]:
        for seat, other in enumerate(table):
            rest = table[:seat] + table[seat + 1 :]
            before = repeats + meetings.at(rest, other)
            if meetings.at(rest, player) + meetings.at(mates, other) < before:
                home[home.index(player)], table[seat] = other, player
                return True
    return False
