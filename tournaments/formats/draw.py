"""Seating a stage by lot. The same seed and players always give the same draw."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple


class Contender(NamedTuple):
    number: int
    last_table: int = 0  # 0 in the first stage.
    won: bool = False


def lot(seed: str, purpose: str, number: int) -> bytes:
    """A ticket to sort by. A hash, unlike `random`, is the same in every Python and language."""
    return sha256(f"{seed}:{purpose}:{number}".encode()).digest()


def draw(contenders: Iterable[Contender], tables: int, seed: str) -> list[list[int]]:
    """Players' numbers by table and seat, the larger tables first.

    Those who shared a table are spread as evenly as can be, which gives the fewest rematches,
    and so are the table winners.
    """
    queue = sorted(
        contenders,
        key=lambda c: (lot(seed, "group", c.last_table), lot(seed, "table", c.number)),
    )
    groups = [queue[start::tables] for start in range(tables)]
    winners = [sum(c.won for c in group) for group in groups]
    while max(winners) - min(winners) > 1:
        most, fewest = winners.index(max(winners)), winners.index(min(winners))
        groups[most], groups[fewest] = _halve(groups[most] + groups[fewest])
        for index in (most, fewest):
            winners[index] = sum(c.won for c in groups[index])
    return [
        sorted((c.number for c in group), key=lambda number: lot(seed, "seat", number))
        for group in sorted(groups, key=len, reverse=True)
    ]


def _halve(players: list[Contender]) -> tuple[list[Contender], list[Contender]]:
    """Split two tables' players so that sizes, winners and old tables are all shared evenly.

    Pair the players off twice: by their last table, and by whether they won. Two pairings form
    only chains and even rings, so every pair can be parted (de Werra's balanced colouring).
    """
    partners: dict[Contender, list[Contender]] = {player: [] for player in players}
    rows = [sorted(players, key=lambda c: not c.won)]
    for last_table in sorted({c.last_table for c in players}):
        rows.append([c for c in players if c.last_table == last_table])
    for row in rows:
        for one, other in zip(row[::2], row[1::2], strict=False):
            partners[one].append(other)
            partners[other].append(one)
    side: dict[Contender, bool] = {}
    for first in players:
        chain = [(first, True)]
        while chain:
            player, left = chain.pop()
            if player not in side:
                side[player] = left
                chain += [(partner, not left) for partner in partners[player]]
    return [c for c in players if side[c]], [c for c in players if not side[c]]


def first_dealer(seed: str, table: int, seats: int) -> int:
    """The seat that deals first, by lot (5)."""
    return min(range(1, seats + 1), key=lambda seat: lot(seed, f"dealer{table}", seat))


def rematches(tables: Iterable[Iterable[Contender]]) -> int:
    """How many pairs meet who also met in the stage before."""
    shared = (Counter(c.last_table for c in table if c.last_table) for table in tables)
    return sum(n * (n - 1) // 2 for counts in shared for n in counts.values())


def repair(
    seating: Sequence[Sequence[int]], field: Collection[int], tables: int
) -> list[list[int]]:
    """Fit a seating to a changed field, moving as few as possible to another table."""
    playing = set(field)
    homeless = sorted(playing.difference(*seating), reverse=True)
    # Newcomers take the very seats that were given up.
    repaired = [
        [p if p in playing else homeless.pop() for p in table if p in playing or homeless]
        for table in seating
    ]
    while len(repaired) > tables:
        smallest = min(reversed(range(len(repaired))), key=lambda index: len(repaired[index]))
        homeless += repaired.pop(smallest)
    repaired += [[] for _ in range(tables - len(repaired))]
    while homeless or max(map(len, repaired)) - min(map(len, repaired)) > 1:
        player = homeless.pop() if homeless else max(repaired, key=len).pop()
        min(repaired, key=len).append(player)
    return repaired
