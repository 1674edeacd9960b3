"""Ours: which table of the hall each drawn table plays at. It changes nobody's opponents."""

from collections.abc import Collection, Sequence
from itertools import count

MOST_TABLES = 999


def number_tables(
    wishes: Sequence[int | None], now: Sequence[int], taken: Collection[int] = ()
) -> list[int]:
    """Each table gets the number that it wishes for, else keeps its own, else the lowest free."""
    numbers: dict[int, int] = {}
    used = set(taken)
    for wanted in (wishes, now):
        for table, number in enumerate(wanted):
            if number and number not in used and table not in numbers:
                numbers[table] = number
                used.add(number)
    free = (number for number in count(1) if number not in used)
    return [numbers.get(table) or next(free) for table in range(len(wishes))]
