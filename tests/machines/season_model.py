"""The rules of a season, worked out without the product's code."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from tests.machines.sheet_model import Sheet

SCALES = {2: [10, 2], 3: [10, 6, 2], 4: [10, 7, 5, 2], 5: [10, 8, 6, 4, 2]}
RENUNCI = "renunci"


def is_renunci(result):
    return result[0] == RENUNCI


@dataclass(eq=False, kw_only=True)
class Game(Sheet):
    state: str
    number: int
    is_struck_out: bool = False

    def __str__(self):
        return f"Game {self.number}"

    @property
    def earnings(self):
        """Each player's place and season points. Those who tie share their places' points."""
        merits, scale = self.merits, SCALES[len(self.seats)]
        earned = {}
        for name, merit in zip(self.seats, merits, strict=True):
            ahead, level = sum(other < merit for other in merits), merits.count(merit)
            earned[name] = ahead + 1, Fraction(sum(scale[ahead : ahead + level]), level)
        return earned


@dataclass(eq=False, kw_only=True)
class FinalScores(Game):
    """King, entered as final scores, of which the highest wins."""

    scores: list
    state: str = "finished"

    @property
    def merits(self):
        return [-score for score in self.scores]


def standings(games):
    """Each player's rank and points: by points, then by most first places, seconds and thirds."""
    points, places = Counter(), Counter()
    for game in games:
        if game.state == "finished" and not game.is_struck_out:
            for name, (place, earned) in game.earnings.items():
                points[name] += earned
                places[name, place] += 1
    merits = {name: (points[name], *(places[name, n] for n in (1, 2, 3))) for name in points}
    return {
        name: (1 + sum(other > merit for other in merits.values()), points[name])
        for name, merit in merits.items()
    }
