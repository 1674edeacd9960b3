"""Who is offered a place that has fallen vacant."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from .draw import lot


class Reserve(NamedTuple):
    number: int
    table: int
    place: int
    points_per_deal: Fraction


def next_offer(reserves: Iterable[Reserve], own_table: int | None, seed: str) -> Reserve | None:
    """Ours: the next player of the same table, then the best by place, points per deal and lot.

    `own_table` is None once that table's next player has refused.
    """
    return min(
        reserves,
        key=lambda r: (
            r.table != own_table,
            r.place,
            r.points_per_deal,
            lot(seed, "offer", r.number),
        ),
        default=None,
    )
