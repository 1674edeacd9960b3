"""Cūkas, for the registry. What its places are worth is for each tournament to say."""

from collections.abc import Sequence
from random import Random

from games import bots
from games.cukas.deal import CukasDeal
from games.cukas.questions import QUESTIONS
from games.cukas.ruling import may_play
from games.records import Record
from games.rules import CardRules, DealResult


class Cukas(CardRules):
    key = "cukas"
    name = "Cūkas"
    aliases = ("cūkas",)
    players = CukasDeal.PLAYERS
    deal = CukasDeal
    header = "dealer"
    script = "cukas"
    questions = QUESTIONS
    may_play = staticmethod(may_play)

    def play(self, players: Sequence[str], number: int, rng: Random) -> Record:
        return bots.play_cukas(players, number, rng)

    def recorded(self, record: Record) -> DealResult:
        return {"order": list(record.replay().outcome() or ())}
