"""Cors, for the registry."""

from collections.abc import Sequence
from math import lcm
from random import Random
from typing import cast

from games import bots
from games.cards import Card, Suit
from games.cors import game
from games.cors.deal import CorsDeal
from games.cors.game import ALL_POINTS, HEARTS, LIMITS, QUEEN_POINTS, Pass
from games.cors.questions import QUESTIONS
from games.cors.ruling import may_play
from games.faults import Impossible
from games.records import Record
from games.rules import CardRules, Count, DealResult, Points, SheetRules, Turn, Typed
from games.wording import gettext_noop

PASSES = {
    Pass.LEFT: gettext_noop("← Pass to the left"),
    Pass.RIGHT: gettext_noop("→ Pass to the right"),
    Pass.ACROSS: gettext_noop("↑ Pass across"),
    Pass.NONE: gettext_noop("No pass"),
}


class Cors(CardRules, SheetRules):
    key = "cors"
    name = "Cors"
    aliases = ("hearts",)
    players = CorsDeal.PLAYERS
    deal = CorsDeal
    header = "deal"
    questions = QUESTIONS
    may_play = staticmethod(may_play)
    counts = {"hearts": Count(HEARTS, gettext_noop("A player takes from 0 to 13 hearts."))}
    picks = {"queen": gettext_noop("Tick who took Q♠.")}
    lowest_total = 0
    penalty = ALL_POINTS  # A renunci.
    legend = gettext_noop(
        "♠ took the queen, – rested, and ✓ leads to the replay of a deal checked from its record."
    )
    script = "cors"

    def play(self, players: Sequence[str], number: int, rng: Random) -> Record:
        return bots.play_cors(players, number, rng)

    def recorded(self, record: Record) -> DealResult:
        deal = cast(CorsDeal, record.replay())
        won = {seat: deal.taken(seat) for seat in deal.playing}
        hearts = {seat: sum(card.suit is Suit.HEARTS for card in won[seat]) for seat in won}
        queen = next(seat for seat in won if Card("QS") in won[seat])
        return _result(len(deal.players), hearts, queen)

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        """A single count left out is the rest of the 13, and several are zeros."""
        counts = typed.counts["hearts"]
        given = [count for count in counts.values() if count is not None]
        rest = max(HEARTS - sum(given), 0) if len(given) == len(counts) - 1 else 0
        hearts = {seat: rest if count is None else count for seat, count in counts.items()}
        if sum(hearts.values()) != HEARTS or min(hearts.values()) < 0:
            wording = gettext_noop("The hearts add up to %(sum)s, but there are 13.")
            raise Impossible("hearts-sum", wording, sum=sum(hearts.values()))
        return _result(players, hearts, typed.picks["queen"])

    def typed(self, result: DealResult) -> Typed:
        points, queen = result["points"], result["queen"]
        if queen is None:  # A paper's 13 and 13: either may have taken her.
            queen = points.index(QUEEN_POINTS) + 1
        taken = {seat: each for seat, each in enumerate(points, 1) if each is not None}
        if sweeper(points):
            taken = {seat: ALL_POINTS - each for seat, each in taken.items()}
        hearts = {seat: each - QUEEN_POINTS * (seat == queen) for seat, each in taken.items()}
        return Typed({"hearts": hearts}, {"queen": queen})

    def from_points(self, number: int, points: Points) -> DealResult:
        taken = [each for each in points if each is not None]
        is_plain = sum(taken) == ALL_POINTS and QUEEN_POINTS <= max(taken) < ALL_POINTS
        if min(taken) < 0 or not (is_plain or sweeper(points)):
            wording = gettext_noop(
                "No deal ends like this: %(points)s. The points add up to 26 with 13 for Q♠, "
                "or else three players get 26 each."
            )
            raise Impossible("impossible-deal", wording, points=", ".join(map(str, taken)))
        # A line of 13 and 13 does not tell who took the queen.
        able = [seat for seat, each in enumerate(points, 1) if (each or 0) >= QUEEN_POINTS]
        return {"points": points, "queen": sweeper(points) or (able[0] if len(able) == 1 else None)}

    def limit(self, players: int) -> int:
        return LIMITS[players]

    def turns(self, players: int) -> list[Turn]:
        return [
            Turn(
                game.dealer(players, number),
                game.resting_seats(players, number),
                PASSES[game.pass_direction(number)],
                game.pass_receivers(players, number),
            )
            for number in range(1, lcm(players, len(Pass)) + 1)
        ]

    def sign(self, result: DealResult, seat: int) -> str:
        return "♠" if seat == result["queen"] else ""

    def mark(self, result: DealResult, seat: int) -> str:
        return " (Q♠)" if seat == result["queen"] else ""


def sweeper(points: Points) -> int | None:
    """The seat that took all 26, if any did."""
    return points.index(0) + 1 if points.count(ALL_POINTS) == 3 and 0 in points else None


def _result(players: int, hearts: dict[int, int], queen: int) -> DealResult:
    scored = enumerate(game.deal_points(players, hearts, queen), 1)
    return {"points": [each if seat in hearts else None for seat, each in scored], "queen": queen}
