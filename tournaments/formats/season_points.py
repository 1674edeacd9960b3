"""What one game is worth in a season: places, scales and shared points."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

MIN_PLAYERS = 2
MAX_PLAYERS = 12

# The scale for four is the club's. Ours: the others, which have the same mean.
DEFAULT_SCALES = {
    2: "10/2",
    3: "10/6/2",
    4: "10/7/5/2",
    5: "10/8/6/4/2",
    6: "10/8/7/5/4/2",
    7: "10/9/7/6/5/3/2",
    8: "10/9/8/7/5/4/3/2",
}

_STEP = re.compile(r"-?[0-9]{1,4}(\.[0-9]{1,2})?")


def tidy_scale(text: str) -> str:
    """A scale as it is stored: `8 / 4 / 2,5 / 0` becomes `8/4/2.5/0`.

    Raises `ValueError` unless it is numbers, from first place to last, that never rise.
    """
    steps = [step.strip().replace(",", ".") for step in text.split("/")]
    if not all(map(_STEP.fullmatch, steps)):
        raise ValueError("A scale is numbers with a slash between them.")
    points = [float(step) for step in steps]
    if points != sorted(points, reverse=True):
        raise ValueError("A place is never worth more than the one before it.")
    return "/".join(f"{step:g}" for step in points)


def places(scores: Sequence[int], *, high_wins: bool = False) -> list[int]:
    """Each score's place. Equal scores share one, and the next is skipped: 1, 2, 2, 4."""
    best_first = sorted(scores, reverse=high_wins)
    return [best_first.index(score) + 1 for score in scores]


def awards(taken: Sequence[int], scale: str) -> list[Fraction]:
    """The points for these places. Tied players share those of the places that they cover."""
    return [_share(scale, place, taken.count(place)) for place in taken]


@lru_cache(maxsize=4096)
def _share(scale: str, place: int, tied: int) -> Fraction:
    covered = scale.split("/")[place - 1 : place - 1 + tied]
    return sum(map(Fraction, covered), Fraction()) / tied
