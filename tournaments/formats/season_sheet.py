"""The score sheet of a Cors game: its deals and renuncis, added up as far as the limit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.cors import game as cors

RENUNCI_POINTS = 26

Points = Sequence[int | None]
"""One number for each seat, and None for those who rest."""


@dataclass(frozen=True)
class Sheet:
    limit: int
    running: tuple[tuple[int, ...], ...]
    """The totals after each deal that counts."""
    totals: tuple[int, ...]
    """The same at this moment, with any renunci whose deal is still to be replayed."""
    ends_at: int | None
    """The deal that reached the limit. Any deals after it do not count."""


def add_up(players: int, deals: Iterable[Points], renuncis: Sequence[tuple[int, int]]) -> Sheet:
    """Total a game's deals, given each renunci as its deal's number and the seat that pays."""
    game, running = cors.Game(players), []

    def with_renuncis(points: Points) -> list[int]:
        return [
            (taken or 0) + RENUNCI_POINTS * renuncis.count((game.next_deal, seat))
            for seat, taken in enumerate(points, 1)
        ]

    for points in deals:
        # Ours: a renunci is added to the total, and the limit is checked after the replay.
        game.add(with_renuncis(points))
        running.append(game.totals)
        if game.is_over:
            return Sheet(game.limit, tuple(running), game.totals, len(running))
    return Sheet(game.limit, tuple(running), tuple(with_renuncis(game.totals)), None)


def complete(hearts: Mapping[int, int | None]) -> dict[int, int]:
    """Fill in the counts left out: a single one is the rest of the 13, and several are zeros."""
    given = [count for count in hearts.values() if count is not None]
    rest = max(cors.HEARTS - sum(given), 0) if len(given) == len(hearts) - 1 else 0
    return {seat: rest if count is None else count for seat, count in hearts.items()}


def sweeper(points: Points) -> int | None:
    """The seat that took all 26, if any did."""
    return points.index(0) + 1 if points.count(cors.ALL_POINTS) == 3 and 0 in points else None


def is_possible(points: Points) -> bool:
    """Whether the four who play can end a deal with these points."""
    taken = [each for each in points if each is not None]
    if len(taken) != 4 or min(taken) < 0:
        return False
    has_queen = cors.QUEEN_POINTS <= max(taken) < cors.ALL_POINTS
    return bool(sweeper(points)) or (sum(taken) == cors.ALL_POINTS and has_queen)


def queen_in(points: Points) -> int | None:
    """The seat that took Q♠, as far as the points tell: 13 and 13 could be either."""
    able = [seat for seat, each in enumerate(points, 1) if (each or 0) >= cors.QUEEN_POINTS]
    return sweeper(points) or (able[0] if len(able) == 1 else None)


def hearts_in(points: Points, queen: int) -> dict[int, int]:
    """The hearts that each of the four took."""
    playing = {seat: each for seat, each in enumerate(points, 1) if each is not None}
    if sweeper(points):
        return {seat: cors.HEARTS * (seat == queen) for seat in playing}
    return {seat: each - cors.QUEEN_POINTS * (seat == queen) for seat, each in playing.items()}
