"""A move: a seat, a verb and its cards."""

from collections.abc import Container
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


CARD_COUNTS: dict[Verb, Container[int]] = {
    Verb.ATTACK: range(1, 53),
    Verb.TRANSFER: range(1, 53),
    Verb.BEAT: range(2, 53, 2),
    Verb.ADD: range(1, 53),
    Verb.TAKE: {0},
    Verb.HAND: {13},
    Verb.PASS: {3},
    Verb.TRICK: {4},
    Verb.PLAY: {1},
}
"""How many cards can follow each verb at all. The rules may allow fewer."""


class Move(NamedTuple):
    """For `beat`, the cards come in pairs: an attack card, then the card that covers it."""

    seat: int
    verb: Verb
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join([str(self.seat), self.verb, *(card.code for card in self.cards)])
