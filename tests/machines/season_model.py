"""The rules of Cors and of a season, worked out without the product's code."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from tests.machines.sheet_model import Sheet

LIMITS = {4: 100, 5: 80}
SCALES = {2: [10, 2], 3: [10, 6, 2], 4: [10, 7, 5, 2], 5: [10, 8, 6, 4, 2]}
RENUNCI = "renunci"


def points_for(hearts, queen):
    """A deal's points by seat, from the hearts by seat. None rests."""
    points = [h if h is None else h + 13 * (seat == queen) for seat, h in enumerate(hearts)]
    return [p if p is None else 26 - p for p in points] if 26 in points else points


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
class King(Game):
    """Entered as final scores, of which the highest wins."""

    scores: list
    state: str = "finished"

    @property
    def merits(self):
        return [-score for score in self.scores]


@dataclass(eq=False, kw_only=True)
class Cors(Game):
    """A result is the points by seat and the seat with Q♠, or RENUNCI and the seat that pays."""

    state: str = "playing"

    def add_up(self, results):
        """The totals, and whether the game is over. A renunci cannot end it."""
        totals = [0] * len(self.seats)
        for points, seat in results:
            if points == RENUNCI:
                totals[seat] += 26
                continue
            totals = [total + (each or 0) for total, each in zip(totals, points, strict=True)]
            if max(totals) >= LIMITS[len(self.seats)]:
                return totals, True
        return totals, False

    @property
    def scores(self):
        return self.add_up(deal.result for deal in self.counted)[0]

    merits = scores

    @property
    def is_over(self):
        """As far as the sheet knows."""
        return self.add_up(deal.result for deal in self.counted)[1]

    def would_end(self, *results):
        return self.add_up([*(deal.result for deal in self.played), *results])[1]

    def number_of(self, deal=None):
        """Of the deal, or of the one in which a renunci was called; by default, of the next."""
        before = self.played[: self.played.index(deal) if deal in self.played else None]
        return 1 + sum(not is_renunci(each.result) for each in before)

    def playing_in(self, number):
        """At a table of five, seat 1 rests in deal 1, seat 2 in deal 2, and so on."""
        resting = (number - 1) % 5 if len(self.seats) == 5 else None
        return [seat for seat in range(len(self.seats)) if seat != resting]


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
