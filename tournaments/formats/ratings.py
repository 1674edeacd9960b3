"""Ratings for one kind of game, by the Plackett–Luce model of Weng and Lin. Ours: all of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

PROVISIONAL_GAMES = 10
SCALE = 40  # So that everybody starts at 1000.


class Rating(NamedTuple):
    strength: float
    doubt: float
    games: int

    @property
    def figure(self) -> int:
        return round(SCALE * self.strength)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def rate(
    before: Mapping[int, Rating], games: Iterable[tuple[Sequence[int], Sequence[int]]]
) -> dict[int, Rating]:
    """The ratings after these games. Each is its players and their places, equal for a tie."""
    from openskill.models import PlackettLuce  # It takes megabytes that a hall has no use for.

    model = PlackettLuce()
    teams = defaultdict(
        lambda: [model.rating()],
        {p: [model.rating(r.strength, r.doubt)] for p, r in before.items()},
    )
    played = Counter({player: each.games for player, each in before.items()})
    for players, places in games:
        rated = model.rate([teams[player] for player in players], ranks=[*places])
        teams.update(zip(players, rated, strict=True))
        played.update(players)
    return {player: Rating(own.mu, own.sigma, played[player]) for player, (own,) in teams.items()}
