"""A club night: which evening it is, who sits at which Cors table, and repeated results."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from random import Random
from typing import NamedTuple, TypeVar

from games.cors.game import LIMITS

T = TypeVar("T")

SMALLEST_TABLE = min(LIMITS)
LARGEST_TABLE = max(LIMITS)
NIGHT_ENDS_AT = 6


def evening_of(local_time: datetime) -> date:
    """Ours: until six in the morning it is still the evening before."""
    return local_time.date() - timedelta(days=local_time.hour < NIGHT_ENDS_AT)


def splits(players: int) -> list[tuple[int, ...]]:
    """The even ways to seat everybody: fewest tables first, but any table of seven last."""
    ways = []
    for tables in range(-(-players // LARGEST_TABLE), players // SMALLEST_TABLE + 1):
        if tables:
            size, larger = divmod(players, tables)
            ways.append((size + 1,) * larger + (size,) * (tables - larger))
    return sorted(ways, key=lambda sizes: LARGEST_TABLE in sizes)


def draw(players: Sequence[T], sizes: Sequence[int], rng: Random) -> list[list[T]]:
    """Tables and seats by lot. Seat 1 deals first, so this draws the first dealer too."""
    drawn = iter(rng.sample(players, len(players)))
    return [[next(drawn) for _ in range(size)] for size in sizes]


class Outcome(NamedTuple):
    kind: int
    results: Mapping[int, int]
    """Each player's score or place."""


def looks_alike(first: Outcome, second: Outcome) -> bool:
    """Ours: whether two outcomes of one night may be one game, typed in twice with a slip.

    They have the same kind and players, or nearly equal numbers.
    """
    is_same_table = first.kind == second.kind and first.results.keys() == second.results.keys()
    return is_same_table or nearly_equal(first, second)


def nearly_equal(first: Outcome, second: Outcome) -> bool:
    """Whether they agree in all but one player's line, and in two at least."""
    agreeing = len(first.results.items() & second.results.items())
    return agreeing >= max(len(first.results) - 1, len(second.results) - 1, 2)
