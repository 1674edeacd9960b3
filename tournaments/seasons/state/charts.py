"""Line charts, laid out for `seasons/chart.html` to draw as SVG.

Each line has its own dashes and its name at its end, so that none depends on its colour.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import ceil, floor
from operator import attrgetter
from typing import TypeVar

from django.utils.formats import date_format
from django.utils.text import Truncator

from ..models import Member, Season
from ..names import short_name
from .sheet import GameState
from .standings import Ranked

T = TypeVar("T")

# The plot's edges, in a drawing of 340 by 230: about a phone's width, so the text keeps its size.
LEFT, RIGHT, TOP, BOTTOM = 30, 240, 10, 206
LABEL_HEIGHT = 14
NAME_LENGTH, UNSQUEEZED = 22, 10
RACERS = 6
MOST_CURVES = 7
MOST_STEPS = 60


@dataclass(frozen=True)
class Curve:
    name: str
    points: str
    end_y: float
    label_y: float

    @property
    def is_long(self) -> bool:
        """Its name is then squeezed, since its end may be what tells it from another."""
        return len(self.name) > UNSQUEEZED


@dataclass(frozen=True)
class Chart:
    curves: list[Curve]
    levels: list[tuple[float, int]]
    steps: list[tuple[float, str]]
    limit_y: float | None
    racers: Sequence[Member] = ()


def race(
    season: Season, ranked: Ranked, chosen: Sequence[Member] = (), leaders: int = RACERS
) -> Chart | None:
    """Points after each timba, or after each game while there has been only one.

    The chosen members race with the leaders, of whom the last make room if need be.
    """
    ahead = [each.member for each in ranked.standings if each.rank][:leaders]
    racers = [*chosen, *(member for member in ahead if member not in chosen)][:MOST_CURVES]
    if not racers:
        return None
    by_day = len(ranked.last_games) > 1
    moments = _thinned(ranked.last_games if by_day else ranked.played, MOST_STEPS)
    series = []
    for member in racers:
        own = ranked.results[member.pk]
        counts = [bisect(own, moment, key=attrgetter("day", "number")) for moment in moments]
        series.append((str(member), [0.0, *season.formula.progress(own, counts)]))
    labels = [date_format(day, "j/n") if by_day else str(number) for day, number in moments]
    company = [str(each.member) for each in ranked.standings]
    return replace(_chart(series, ["", *labels], company), racers=racers)


def totals(state: GameState) -> Chart | None:
    """A game's totals on their way to the limit."""
    running = state.totals.running
    if not running:
        return None
    series = [(str(s), [0, *(row[s.number - 1] for row in running)]) for s in state.seats]
    return _chart(series, ["", *map(str, range(1, len(running) + 1))], state.seats, state.limit)


def _chart(
    series: Sequence[tuple[str, Sequence[float]]],
    labels: Sequence[str],
    company: Sequence[object],
    limit: int | None = None,
) -> Chart:
    values = [limit or 1, *(value for _, each in series for value in each)]
    levels = _levels(min(values), max(values))

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / (len(labels) - 1), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    ends = [y(each[-1]) for _, each in series]
    curves = [
        Curve(
            Truncator(short_name(name, company)).chars(NAME_LENGTH),
            " ".join(f"{x(step)},{y(value)}" for step, value in enumerate(each)),
            end_y,
            label_y,
        )
        for (name, each), end_y, label_y in zip(series, ends, _spread(ends), strict=True)
    ]
    steps = _thinned([(x(step), label) for step, label in enumerate(labels) if label], 6)
    return Chart(curves, [(y(level), level) for level in levels], steps, limit and y(limit))


def _levels(low: float, high: float) -> range:
    """Round values for the grid, six steps at most, that take in both ends."""
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    size: int = next(size for size in sizes if (high - low) / size <= 6)
    return range(floor(low / size) * size, ceil(high / size) * size + 1, size)


def _spread(heights: Sequence[float]) -> list[float]:
    """Move labels apart until none overlaps another or leaves the drawing."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, above = list(heights), float(TOP - LABEL_HEIGHT)
    for position, index in enumerate(order):
        lowest = BOTTOM - LABEL_HEIGHT * (len(order) - 1 - position)
        above = placed[index] = round(min(max(heights[index], above + LABEL_HEIGHT), lowest), 1)
    return placed


def _thinned(items: Sequence[T], most: int) -> list[T]:
    """Evenly spaced items, the last among them."""
    return list(items[:: -ceil(len(items) / most)])[::-1]
