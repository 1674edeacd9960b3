"""The elimination final (T6)."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Leaver(NamedTuple):
    player: int
    after_deals: int
    disqualified: bool


@dataclass(frozen=True)
class Final:
    remaining: list[int]
    places: dict[int, int]  # By player, the best first. Those who remain share the first.


def play_final(seats: Sequence[int], losers: Sequence[int], leavers: Iterable[Leaver]) -> Final:
    """Each deal's loser leaves. Ours: whoever withdraws takes the lowest open place."""
    leavers = list(leavers)
    exits = [(leaver.after_deals, 0, leaver.player) for leaver in leavers]
    exits += [(played, 1, loser) for played, loser in enumerate(losers)]
    gone = list(dict.fromkeys(player for *_, player in sorted(exits, key=lambda e: e[:2])))
    remaining = [player for player in seats if player not in gone]
    # Ours: a disqualified player has no place, and those below move up.
    cheats = {leaver.player for leaver in leavers if leaver.disqualified}
    placed = [player for player in reversed(gone) if player not in cheats]
    places = {player: place for place, player in enumerate(placed, len(remaining) + 1)}
    return Final(remaining, dict.fromkeys(remaining, 1) | places)


def final_dealer(seats: Sequence[int], playing: Collection[int], last_loser: int) -> int:
    """Ours: the next player after the one who left opens, so the one before counts as dealer."""
    start = seats.index(last_loser)
    return next(p for p in reversed([*seats[start:], *seats[:start]]) if p in playing)
