"""Whether a file is later than a site's copy of the competition. No two clocks are compared."""

from enum import Enum, auto
from typing import NamedTuple


class Version(NamedTuple):
    holders: list[str]  # Each site that is given the competition to run, or takes it, adds one.
    revision: int  # At the last of them.


class Order(Enum):
    LATER = auto()
    NOT_LATER = auto()
    FORKED = auto()  # Two sites have each been running it.


def compare(file: Version, here: Version) -> Order:
    if any(one != other for one, other in zip(file.holders, here.holders, strict=False)):
        return Order.FORKED
    is_later = (len(file.holders), file.revision) > (len(here.holders), here.revision)
    return Order.LATER if is_later else Order.NOT_LATER
