"""What a referee needs at the table: the rules in a line each, and a check of one card.

A game's `may_play` takes whatever facts are known, and answers or names the next one that it needs.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.cards import DECK
from games.wording import gettext_noop

TABLE = gettext_noop("On the table")
ALLOWED = gettext_noop("Allowed")
FORBIDDEN = gettext_noop("Not allowed")
HAND = gettext_noop("In the hand")


class Pile(NamedTuple):
    """A part of a picture. `7H/9H` is a card under its cover, and `?` a card's back."""

    caption: str
    cards: str


class Rule(NamedTuple):
    question: str
    answer: str
    picture: tuple[Pile, ...]
    clause: str = ""  # Its number in the regulation. The club's text has no numbers.
    is_ours: bool = False


@dataclass(frozen=True, eq=False)
class Fact:
    name: str  # The argument of `may_play`.
    question: str
    choices: Mapping[Hashable, str]  # Each value, with its label.
    heading: str = ""  # What stands before an answer that would be unclear alone.


class Ruling(NamedTuple):
    is_allowed: bool | None  # None while it depends on what it `needs`.
    rule: Rule | None
    needs: Fact | None = None


def depends_on(fact: Fact, rule: Rule | None = None) -> Ruling:
    return Ruling(None, rule, fact)


ANY_CARD: Mapping[Hashable, str] = {card: str(card) for card in DECK}
YES_OR_NO: Mapping[Hashable, str] = {True: gettext_noop("Yes"), False: gettext_noop("No")}
CARD = Fact("card", gettext_noop("Which card is played?"), ANY_CARD)
