"""A move: a seat, a verb and its cards."""

from enum import StrEnum
from typing import NamedTuple

from games.cards import Card


class Verb(StrEnum):
    # Cūkas
    ATTACK = "attack"
    TRANSFER = "transfer"
    BEAT = "beat"
    ADD = "add"
    TAKE = "take"
    # Cors
    HAND = "hand"
    PASS = "pass"
    TRICK = "trick"
    PLAY = "play"
    """One card of a trick. The notation has no such line: it writes whole tricks."""

    def takes(self, count: int) -> bool:
        """Whether this many cards can follow the verb at all."""
        if self in _EXACT_COUNTS:
            return count == _EXACT_COUNTS[self]
        return count > 0 and (self is not Verb.BEAT or count % 2 == 0)


_EXACT_COUNTS = {Verb.TAKE: 0, Verb.HAND: 13, Verb.PASS: 3, Verb.TRICK: 4, Verb.PLAY: 1}


class Move(NamedTuple):
    """For `beat`, the cards come in pairs: an attack card, then the card that covers it."""

    seat: int
    verb: Verb
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join([str(self.seat), self.verb, *(card.code for card in self.cards)])
