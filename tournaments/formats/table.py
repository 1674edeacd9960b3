"""Points, places and the cut at one Cūkas table."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

# The points for each place of going out, by the number of players in the deal.
Scale = Mapping[int, Sequence[int]]

# Ours: the regulation's own points table (T4) is lost.
BY_ORDER: Scale = {players: range(players) for players in range(2, 8)}
LOSER_ONLY: Scale = {players: [0] * (players - 1) + [1] for players in range(2, 8)}


class GoingOut(NamedTuple):
    """One deal. `order` ends with the loser, and may leave out those who score nothing."""

    players: Sequence[int]
    order: Sequence[int]

    def points(self, scale: Scale) -> dict[int, int]:
        worst_first = zip(reversed(self.order), reversed(scale[len(self.players)]), strict=False)
        return dict.fromkeys(self.players, 0) | dict(worst_first)


@dataclass(frozen=True)
class Ranking:
    places: dict[int, int]  # By player, the best first.
    points: Counter[int]
    losses: Counter[int]
    deals: Counter[int]
    through: list[int]
    tied: list[int]  # Level across the cut, and not yet parted.
    parted: list[int] = field(default_factory=list)  # By the tie-break, the best first.
    missed: Counter[int] = field(default_factory=Counter)  # Deals that count as lost.


def rank_table(
    players: Collection[int],
    results: Iterable[GoingOut],
    scale: Scale,
    advance: int,
    tie_break: Sequence[int] = (),
    excuses_absence: bool = False,
) -> Ranking:
    """Rank those still at a table: fewest points (T5), then, ours, fewest deals lost.

    Ours: a missed deal counts as lost, and costs the most points that it could give.
    """
    points: Counter[int] = Counter()
    played: list[int] = []
    lost: list[int] = []
    absent: list[int] = []
    for result in results:
        for player, scored in result.points(scale).items():
            points[player] += scored
        played += result.players
        lost.append(result.order[-1])
        for player in () if excuses_absence else players:
            if player not in result.players:
                points[player] += max(scale[len(result.players)])
                absent.append(player)
    losses, deals, missed = Counter(lost + absent), Counter(played + absent), Counter(absent)

    def score(player: int) -> tuple[int, int]:
        return points[player], losses[player]

    places: dict[int, int] = {}
    tied: list[int] = []
    parted: list[int] = []
    for _, level in groupby(sorted(players, key=score), key=score):
        group, place = list(level), len(places) + 1
        crosses_cut = place <= advance < len(places) + len(group)
        if crosses_cut and set(group) <= set(tie_break):
            parted = sorted(group, key=tie_break.index)
            places |= {p: place + n for n, p in enumerate(parted)}
        else:  # Ours: other ties share the place.
            places |= dict.fromkeys(group, place)
            tied = group if crosses_cut else tied
    through = [p for p, place in places.items() if place <= advance and p not in tied]
    return Ranking(places, points, losses, deals, through, tied, parted, missed)


def dealer(seats: Sequence[int], playing: Collection[int], due: int) -> int:
    """The player due to deal: by lot, then the loser (5). Ours: if they have left, the next."""
    start = seats.index(due)
    return next(p for p in [*seats[start:], *seats[:start]] if p in playing)
