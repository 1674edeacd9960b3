"""Whether a file is later than a site's copy of the competition. No two clocks are compared.

A competition's life is a line of turns. One begins when it is lent, when the lent file is brought
in, and when a site takes it without the file. Revisions are comparable only within a turn.
"""

from enum import Enum, auto
from typing import Any, NamedTuple, Self

# The revisions of a turn in which it is on its way, and so nobody writes to it.
FROZEN, LENT = 0, 1


class Turn(NamedTuple):
    name: str  # Random.
    after: int  # The revision of the turn before, from which it went on.


class Version(NamedTuple):
    turns: list[Turn]
    revision: int

    @classmethod
    def read(cls, turns: Any, revision: Any) -> Self:
        return cls([Turn(str(name), int(after)) for name, after in turns], int(revision))

    def then(self, name: str) -> list[Turn]:
        return [*self.turns, Turn(name, self.revision)]

    def includes(self, other: "Version") -> bool:
        count = len(other.turns)
        reached = self.turns[count].after if len(self.turns) > count else self.revision
        return self.turns[:count] == other.turns and reached >= other.revision


class Order(Enum):
    LATER = auto()
    NOT_LATER = auto()
    FORKED = auto()  # Each has something that the other lacks.


def compare(file: Version, here: Version) -> Order:
    if here.includes(file):
        return Order.NOT_LATER
    return Order.LATER if file.includes(here) else Order.FORKED
