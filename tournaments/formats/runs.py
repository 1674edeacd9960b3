"""Winning runs, which may go on from one season into the next. A shared first place is a win."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

G = TypeVar("G")


class Run(NamedTuple, Generic[G]):
    wins: int
    last: G | None  # The game in which it reached that length.


def runs_in(games: Iterable[tuple[G, bool]]) -> list[Run[G]]:
    """From each game and whether it was won: the opening run, the longest and the closing one.

    With no loss, these are one.
    """
    runs: list[Run[G]] = [Run(0, None)]
    for game, was_won in games:
        if was_won:
            runs[-1] = Run(runs[-1].wins + 1, game)
        else:
            runs.append(Run(0, None))
    return [runs[0], max(runs[1:-1], key=_wins), runs[-1]] if runs[3:] else runs


def longest(seasons: Iterable[Sequence[Run[G]]]) -> Run[G]:
    """The first of the longest, from each season's `runs_in`."""
    joined: list[Run[G]] = [Run(0, None)]
    for opening, *later in seasons:
        if opening.wins:
            joined[-1] = Run(joined[-1].wins + opening.wins, opening.last)
        joined += later
    return max(joined, key=_wins)


def _wins(run: Run[G]) -> int:
    return run.wins
