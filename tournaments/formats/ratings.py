"""Ratings for one kind of game, by the Plackett–Luce model of Weng and Lin. Ours: all of it."""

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

    model, ratings = PlackettLuce(), dict(before)
    new = Rating(model.mu, model.sigma, 0)
    for players, places in games:
        had = [ratings.get(player, new) for player in players]
        rated = model.rate([[model.rating(r.strength, r.doubt)] for r in had], ranks=[*places])
        for player, old, (now,) in zip(players, had, rated, strict=True):
            ratings[player] = Rating(now.mu, now.sigma, old.games + 1)
    return ratings
