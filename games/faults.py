"""Errors with a stable rule identifier, their facts, and words for a person."""

from collections.abc import Callable, Sequence
from typing import Self, cast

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

    @property
    def wording(self) -> str:
        return (PROVEN if "later" in self.facts else WORDING)[self.rule]

    def message(self, translate: Translate = str) -> str:
        """The fault in a sentence. Pass a `gettext` to have it in another language."""
        return translate(self.wording) % {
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


class Impossible(Fault):
    """No deal ends like this. Its game brings the wording, which calls its `seat` the `player`."""

    def __init__(self, rule: str, wording: str, /, **facts: Fact) -> None:
        super().__init__(rule, None, **facts)
        self._wording = wording
        if "seat" in facts:
            self.facts["player"] = facts["seat"]

    @property
    def wording(self) -> str:
        return self._wording

    def among(self, players: Sequence[object]) -> Self:
        """Give the player a name."""
        if isinstance(seat := self.facts.get("seat"), int):
            self.facts["player"] = str(players[seat - 1])
        return self
