"""Errors with a stable rule identifier, their facts, and words for a person."""

from collections.abc import Callable
from typing import cast

from games.cards import Card, Suit
from games.wording import LEADS, PROVEN, WORDING

Fact = str | int | Card
Translate = Callable[[str], str]


class Fault(ValueError):
    """Something wrong with a record. `line` is set when it was read from text."""

    def __init__(self, rule: str, /, line: int | None = None, **facts: Fact) -> None:
        super().__init__(rule)
        self.rule = rule
        self.line = line
        self.facts = facts

    def message(self, translate: Translate = str) -> str:
        """The fault in a sentence. Pass a `gettext` to have it in another language."""
        template = (PROVEN if "later" in self.facts else WORDING)[self.rule]
        return translate(template) % {
            name: translate(LEADS[fact]) if isinstance(fact, Suit) else fact
            for name, fact in self.facts.items()
        }

    def __str__(self) -> str:
        return self.message()


class Unreadable(Fault):
    """The text is not in the notation."""


class IllegalMove(Fault):
    """A move breaks a rule. Its facts always name the `seat` and the `player` who made it."""

    @property
    def seat(self) -> int:
        return cast(int, self.facts["seat"])
