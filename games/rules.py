"""What a game tells the registry. Seats are numbered clockwise from 1, and deals from 1."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from games.deal import Deal
from games.records import Record
from games.rulings import Rule, Ruling

Points = Sequence[int | None]
"""One number for each seat, and None for those who rest."""

DealResult = dict[str, Any]
"""A deal as JSON: `points`, any other lists by seat, and a seat or None for each pick."""


class Impossible(ValueError):
    """No deal ends like this. `wording` is a message to translate, and `facts` fill it in."""

    def __init__(self, code: str, wording: str, **facts: object) -> None:
        super().__init__(wording % facts)
        self.code, self.wording, self.facts = code, wording, facts


class Rules:
    key: ClassVar[str]
    """What it is stored and found under."""
    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    players: ClassVar[range]


class CardRules(Rules, ABC):
    """A game whose deals can be recorded card by card."""

    deal: ClassVar[type[Deal]]
    header: ClassVar[str]
    """The header, and the field of its record, whose number tells one deal from another."""
    questions: ClassVar[Sequence[Rule]] = ()
    """The rules that tables ask about."""
    may_play: ClassVar[Callable[..., Ruling] | None] = None
    """The check of one card. Every rule that it names is among the `questions`."""

    @abstractmethod
    def play(self, players: Sequence[str], number: int, rng: Random) -> Record:
        """A legal deal by bots, with that number in its header."""

    @abstractmethod
    def recorded(self, record: Record) -> DealResult:
        """The result of a valid record."""


class Count(NamedTuple):
    most: int
    complaint: str


class Typed(NamedTuple):
    """A deal as a scorer enters it: each count by seat, and the seat of each pick."""

    counts: Mapping[str, Mapping[int, int | None]]
    picks: Mapping[str, int]


class Turn(NamedTuple):
    dealer: int
    resting: tuple[int, ...] = ()
    note: str = ""
    """What is special about this deal, as a message to translate."""
    receivers: Mapping[int, int] = {}
    """For each seat that passes cards, the seat that gets them."""


class Totals(NamedTuple):
    running: tuple[tuple[int, ...], ...]
    """The totals after each deal that counts."""
    now: tuple[int, ...]
    """The same at this moment, with any penalty whose deal is still to be played again."""
    ends_at: int | None
    """The deal that ended the game. Any deals after it do not count."""


class SheetRules(Rules, ABC):
    """A game that is scored on a sheet, in points that add up deal by deal."""

    high_wins: ClassVar[bool] = False
    counts: ClassVar[Mapping[str, Count]]
    """The numbers that are entered for each player."""
    picks: ClassVar[Mapping[str, str]] = {}
    """What one player is ticked for, each with the message that asks for it."""
    penalty: ClassVar[int] = 0
    """The points for a foul that has the deal played again."""

    @abstractmethod
    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        """The result from the counts of those who play. Raises `Impossible`."""

    @abstractmethod
    def typed(self, result: DealResult) -> Typed:
        """What was entered for a result, as far as it tells."""

    @abstractmethod
    def from_points(self, points: Points) -> DealResult:
        """The result from a line of a paper sheet. Raises `Impossible`."""

    @abstractmethod
    def is_over(self, totals: Sequence[int], deals: int) -> bool: ...

    def limit(self, players: int) -> int | None:
        """The total that ends the game, if one does."""
        return None

    def turns(self, players: int) -> list[Turn]:
        """The turns from the first deal until they come round again."""
        return [Turn(dealer) for dealer in range(1, players + 1)]

    def mark(self, result: DealResult, seat: int) -> str:
        """What to write beside a seat's points."""
        return ""

    def add_up(
        self, players: int, deals: Iterable[Points], penalties: Sequence[tuple[int, int]]
    ) -> Totals:
        """Total a game, given each penalty as its deal's number and the seat that pays."""
        running: list[tuple[int, ...]] = []

        def plus(points: Points) -> tuple[int, ...]:
            totals, number = running[-1] if running else [0] * players, len(running) + 1
            return tuple(
                total + (taken or 0) + self.penalty * penalties.count((number, seat))
                for seat, (total, taken) in enumerate(zip(totals, points, strict=True), 1)
            )

        for points in deals:
            # Ours: a penalty is added to the total, and the end is checked after the replay.
            running.append(plus(points))
            if self.is_over(running[-1], len(running)):
                return Totals(tuple(running), running[-1], len(running))
        return Totals(tuple(running), plus([0] * players), None)
