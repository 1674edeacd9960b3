"""The rules of each game that has a pad, worked out without the product's code.

Seats count from 0. A result is a tuple, so that it can be compared and counted.
"""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from tests.machines.season_model import RENUNCI, Game, is_renunci


def shares(total, players, rng):
    taken = Counter(rng.choices(range(players), k=total))
    return tuple(taken[seat] for seat in range(players))


def by_seat(name, ids, values):
    return {f"{name}_{pk}": "" if n is None else n for pk, n in zip(ids, values, strict=True)}


@dataclass(eq=False, kw_only=True)
class OnThePad(Game):
    """A subclass has `kind`, `any_result`, `points_in`, `fields` and `stored`."""

    state: str = "playing"
    agreed: ClassVar = {}  # What is typed when its table is opened.
    length: ClassVar = None
    high_wins: ClassVar = False

    def add_up(self, results):
        """The totals, and whether the game is over."""
        results = list(results)[: self.length]
        rows = [[0] * len(self.seats), *map(self.points_in, results)]
        return [sum(column) for column in zip(*rows, strict=True)], len(results) == self.length

    def shown_for(self, number):
        """What a pad asks in that deal. A phone takes a deal only if it asks the same."""
        return

    def can_recur(self, result):
        return self.shown_for(self.number_of()) == self.shown_for(self.number_of() - 1)

    def is_possible(self):
        """Whether the deals can have been played, after one of them was corrected."""
        return True

    @property
    def scores(self):
        return self.add_up(deal.result for deal in self.counted)[0]

    @property
    def merits(self):
        return [-score if self.high_wins else score for score in self.scores]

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


class Cors(OnThePad):
    """A result is the points by seat and the seat with Q♠, or RENUNCI and the seat that pays."""

    kind = "Cors"

    def add_up(self, results):
        """A renunci cannot end the game."""
        totals = [0] * len(self.seats)
        for points, seat in results:
            if points == RENUNCI:
                totals[seat] += 26
                continue
            totals = [total + (each or 0) for total, each in zip(totals, points, strict=True)]
            if max(totals) >= {4: 100, 5: 80}[len(self.seats)]:
                return totals, True
        return totals, False

    def shown_for(self, number):
        """Who plays. At a table of five, seat 1 rests in deal 1, seat 2 in deal 2, and so on."""
        resting = (number - 1) % 5 if len(self.seats) == 5 else None
        return [seat for seat in range(len(self.seats)) if seat != resting]

    def any_result(self, number, rng):
        playing = self.shown_for(number)
        taken = Counter(rng.choices(playing, [1, 1, 1, rng.choice([1, 40])], k=13))
        queen = rng.choice(playing[-2:])
        points = [
            taken[seat] + 13 * (seat == queen) if seat in playing else None
            for seat in range(len(self.seats))
        ]
        return self.swept(points), queen

    def swept(self, points):
        return tuple(p if p is None or 26 not in points else 26 - p for p in points)

    def fields(self, result, ids):
        points, queen = self.swept(result[0]), result[1]
        hearts = [p if p is None else p - 13 * (seat == queen) for seat, p in enumerate(points)]
        return by_seat("hearts", ids, hearts) | {"queen": ids[queen]}

    def stored(self, result):
        return tuple(result["points"]), result["queen"] - 1


class Pocha(OnThePad):
    """A result is the bids and the tricks."""

    kind, high_wins = "Pocha", True
    hands, length = (3, 3, 3, 4, 4, 2, 2), 7
    agreed = {"setting_hands_own": "3 3 3 4 4 2 2"}

    def shown_for(self, number):
        return self.hands[(number - 1) % self.length]

    def any_result(self, number, rng):
        cards, players = self.shown_for(number), len(self.seats)
        return shares(rng.choice([cards - 1, cards - 2]), players, rng), shares(cards, players, rng)

    def points_in(self, result):
        return [10 + 5 * n if b == n else -5 * abs(b - n) for b, n in zip(*result, strict=True)]

    def fields(self, result, ids):
        return by_seat("bids", ids, result[0]) | by_seat("tricks", ids, result[1])

    def stored(self, result):
        return tuple(result["bids"]), tuple(result["tricks"])


class King(OnThePad):
    """A result is the points, and which of the seven kinds of deal it is."""

    kind, high_wins = "King", True

    @property
    def length(self):
        return 6 + len(self.seats)

    def shown_for(self, number):
        return min(number, 7)

    def any_result(self, number, rng):
        hand, players = self.shown_for(number), len(self.seats)
        tricks, cups = {4: (12, 12), 5: (8, 10)}[players]
        count = {1: tricks, 2: 8, 3: 4, 4: 1, 5: cups, 6: 1, 7: tricks}[hand]
        last = shares(hand == 6, players, rng)
        taken = zip(shares(count, players, rng), last, strict=True)
        return tuple(n * self.worth(hand) - 3 * is_last for n, is_last in taken), hand

    def worth(self, hand):
        return {1: -1, 2: -1, 3: -2, 4: -4, 5: -1, 6: -2, 7: 1}[hand]

    def points_in(self, result):
        return result[0]

    def fields(self, result, ids):
        points, hand = result
        last = [int(hand == 6 and each <= -3) for each in points]
        taken = [(each + 3 * n) // self.worth(hand) for each, n in zip(points, last, strict=True)]
        return by_seat("taken", ids, taken) | by_seat("last", ids, last)

    def stored(self, result):
        return tuple(result["points"]), result["hand"]


class Elimination(OnThePad):
    """A result is the points, who re-entered before them, and who made a chinchón."""

    limit, agreed = 60, {"setting_limit": 60}
    has_chinchon = False

    def replay(self, results):
        """The totals, when each went out, the winner by a chinchón, and whether all was legal."""
        totals, out, is_legal = [0] * len(self.seats), {}, True
        for number, (points, back, winner) in enumerate(results, 1):
            staying = [total for seat, total in enumerate(totals) if seat not in out]
            for seat in back:
                if out.get(seat) == number - 1:
                    totals[seat] = max(staying)
                    del out[seat]
                else:
                    is_legal = False
            if winner is not None and winner not in out:
                return totals, out, winner, is_legal
            for seat, each in enumerate(points):
                is_legal &= (each is None) == (seat in out)
                totals[seat] += 0 if seat in out else each or 0
                if totals[seat] > self.limit:
                    out.setdefault(seat, number)
            if len(out) >= len(totals) - 1:
                break
        return totals, out, None, is_legal

    def add_up(self, results):
        totals, out, winner, _ = self.replay(results)
        return totals, winner is not None or len(out) >= len(totals) - 1

    def is_possible(self):
        return self.replay(deal.result for deal in self.played)[3]

    @property
    def merits(self):
        totals, out, winner, _ = self.replay(deal.result for deal in self.counted)
        return [(seat != winner, -out.get(seat, 99), n) for seat, n in enumerate(totals)]

    def shown_for(self, number):
        """Who is out, each with whether they have only just gone."""
        out = self.replay(deal.result for deal in self.played[: number - 1])[1]
        return {seat: when == number - 1 for seat, when in out.items()}

    def can_recur(self, result):
        return not result[1] and super().can_recur(result)

    def any_result(self, number, rng):
        out, seats = self.shown_for(number), range(len(self.seats))
        back = tuple(seat for seat in seats if out.get(seat) and rng.random() < 0.5)
        playing = [seat for seat in seats if seat not in out or seat in back]
        if self.has_chinchon and rng.random() < 0.1:
            return (None,) * len(seats), back, rng.choice(playing)
        return tuple(rng.randint(-10, 40) if s in playing else None for s in seats), back, None

    def fields(self, result, ids):
        points, back, winner = result
        ticks = {f"back_{pk}": [1] * (seat in back) for seat, pk in enumerate(ids)}
        pick = {"chinchon": "" if winner is None else ids[winner]} if self.has_chinchon else {}
        return by_seat("points", ids, points) | ticks | pick

    def stored(self, result):
        back = tuple(seat for seat, is_back in enumerate(result["back"]) if is_back)
        winner = result["chinchon"] - 1 if result.get("chinchon") else None
        return tuple(result["points"]), back, winner


class Chinchon(Elimination):
    kind, has_chinchon = "Chinchón", True


class Remigio(Elimination):
    kind = "Remigio"


class Plain(OnThePad):
    """A result is the points, and whether the scorer ended the game with them."""

    kind, length, agreed = "Cul", 8, {"setting_deals": 8}

    def add_up(self, results):
        results = list(results)
        last = next((at for at, (_, is_end) in enumerate(results, 1) if is_end), None)
        totals, is_over = super().add_up(results[:last])
        return totals, is_over or bool(last)

    def any_result(self, number, rng):
        return tuple(rng.randint(-9, 30) for _ in self.seats), rng.random() < 0.1

    def points_in(self, result):
        return result[0]

    def fields(self, result, ids):
        return by_seat("points", ids, result[0]) | {"end": ["on"] * result[1]}

    def stored(self, result):
        return tuple(result["points"]), result["end"]


MODELS = {
    "cors": Cors,
    "pocha": Pocha,
    "king": King,
    "chinchon": Chinchon,
    "remigio": Remigio,
    "plain": Plain,
}
