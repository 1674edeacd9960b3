"""What a game tells the registry. Seats are numbered from 1 in the order of play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from games.deal import Deal
from games.faults import Impossible
from games.records import Record
from games.rulings import Rule, Ruling

Points = Sequence[int | None]
"""One number for each seat, and None for those who do not play."""

DealResult = dict[str, Any]
"""A deal as JSON: `points`, any other lists by seat, and a seat for each pick."""

Settings = Mapping[str, Any]


class Rules:
    key: ClassVar[str]
    """What it is stored and found under."""
    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    players: ClassVar[range]
    script: ClassVar[str] = ""
    """The name of its pad's script, which does its arithmetic while a phone is off line."""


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
    least: int = 0


class Setting(NamedTuple):
    """A number that a club may choose, or a list of numbers if it has `lists`."""

    label: str
    default: int | None
    least: int
    most: int
    is_agreed: bool = False
    """Whether each table agrees on its own."""
    lists: Mapping[str, Sequence[int]] = {}
    """Those that are offered by name."""
    advice: str = ""


class Feat(NamedTuple):
    """Something for a club's records. The highest figure holds it."""

    title: str
    adds_up: bool = False
    """Whether it is summed over a career, and not taken from one game."""


class Typed(NamedTuple):
    """A deal as a scorer enters it: each count by seat, the seat of each pick, and the ticks."""

    counts: Mapping[str, Mapping[int, int | None]]
    picks: Mapping[str, int]
    ticks: frozenset[str] = frozenset()


class Ask(NamedTuple):
    """A count that the keypad asks of each player in one deal."""

    label: str
    most: int | None = None
    """Each number up to this has a key. With None it is typed digit by digit."""
    is_shared: bool = False
    """Whether the players' counts add up to `most`."""
    each: int = 0
    """The points for one."""


class Turn(NamedTuple):
    dealer: int
    resting: tuple[int, ...] = ()
    note: str = ""
    """What is special about this deal, as a message to translate. It may name its `cards`."""
    receivers: Mapping[int, int] = {}
    """For each seat that passes cards, the seat that gets them."""
    asks: Mapping[str, Ask] = {}
    cards: int = 0
    first: int = 1
    """Who is asked first."""


class Position(NamedTuple):
    """How a game stands between two deals."""

    totals: tuple[int, ...]
    deals: int = 0
    is_over: bool = False
    out: Mapping[int, int] = {}
    """For each seat that is out, the deal that put it out."""
    dealer: int = 0
    """Who dealt last, in a game whose deal passes over those who are out."""
    winner: int = 0
    """Who has won outright, whatever the totals."""

    @property
    def seats(self) -> range:
        return range(1, len(self.totals) + 1)

    def plus(self, points: Points) -> Self:
        pairs = zip(self.totals, points, strict=True)
        return self._replace(totals=tuple(total + (taken or 0) for total, taken in pairs))


class Totals(NamedTuple):
    positions: tuple[Position, ...]
    """Before the first deal, and after each that counts."""
    now: tuple[int, ...]
    """The totals at this moment, with any penalty whose deal is still to be played again."""
    misfits: Mapping[int, Impossible]
    """By number, the deals that a correction has made impossible. They count as far as they can."""

    @property
    def last(self) -> Position:
        return self.positions[-1]

    @property
    def running(self) -> tuple[tuple[int, ...], ...]:
        return tuple(position.totals for position in self.positions[1:])

    @property
    def ends_at(self) -> int | None:
        """The deal that ended the game. Any deals after it do not count."""
        return self.last.deals if self.last.is_over else None


class SheetRules(Rules, ABC):
    """A game that is scored on a sheet, in points that add up deal by deal."""

    high_wins: ClassVar[bool] = False
    is_anticlockwise: ClassVar[bool] = False
    counts: ClassVar[Mapping[str, Count]]
    """The numbers that are entered for each player."""
    picks: ClassVar[Mapping[str, str]] = {}
    """What one player is ticked for. One that is never left out has a message that asks for it."""
    ticks: ClassVar[Sequence[str]] = ()
    """What the deal as a whole may be ticked for."""
    lowest_total: ClassVar[int | None] = None
    """Below this no total can be, if there is such a number."""
    penalty: ClassVar[int] = 0
    """The points for a foul that has the deal played again."""
    settable: ClassVar[Mapping[str, Setting]] = {}
    feats: ClassVar[Mapping[str, Feat]] = {}
    legend: ClassVar[str] = ""
    """What its `sign`s mean."""

    def __init__(self, settings: Settings | None = None) -> None:
        given = {key: value for key, value in (settings or {}).items() if value is not None}
        self.settings: dict[str, Any] = {
            key: given.get(key, each.default) for key, each in self.settable.items()
        }
        self._turns: dict[int, list[Turn]] = {}

    def set_to(self, settings: Settings) -> Self:
        return type(self)({**self.settings, **settings})

    def check_table(self, players: int) -> None:
        """Raise `Impossible` if so many cannot play with these settings."""

    # One deal

    @abstractmethod
    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        """The result from the counts of those who play. Raises `Impossible`."""

    @abstractmethod
    def typed(self, result: DealResult) -> Typed:
        """What was entered for a result, as far as it tells."""

    @abstractmethod
    def from_points(self, number: int, points: Points) -> DealResult:
        """The result from a line of a paper sheet. Raises `Impossible`."""

    def check(self, before: Position, result: DealResult) -> None:
        """Raise `Impossible` if a result cannot be that of the next deal."""

    def sign(self, result: DealResult, seat: int) -> str:
        """What a sheet has beside a seat's points."""
        return ""

    def mark(self, result: DealResult, seat: int) -> str:
        """The same in a sentence."""
        return f" ({sign})" if (sign := self.sign(result, seat)) else ""

    def remark(self, result: DealResult) -> str:
        """What there is to say of the deal as a whole, as a message to translate."""
        return ""

    # The game

    def limit(self, players: int) -> int | None:
        """The total that ends the game for somebody, if one does."""
        return None

    def length(self, players: int) -> int | None:
        """The number of deals that ends the game, if one does."""
        return None

    def turns(self, players: int) -> list[Turn]:
        """The turns from the first deal until they come round again."""
        return [Turn(dealer) for dealer in range(1, players + 1)]

    def turn(self, players: int, number: int) -> Turn:
        turns = self._turns.get(players) or self._turns.setdefault(players, self.turns(players))
        return turns[(number - 1) % len(turns)]

    def dealer(self, before: Position) -> int:
        return self.turn(len(before.totals), before.deals + 1).dealer

    def may_return(self, before: Position) -> list[int]:
        """Those who are out, and may re-enter now."""
        return []

    def total_on_return(self, before: Position) -> int:
        return 0

    def after(self, before: Position, result: DealResult) -> Position:
        position, players = before.plus(result["points"]), len(before.totals)
        limit, deals = self.limit(players), before.deals + 1
        is_at_limit = limit is not None and max(position.totals) >= limit
        return position._replace(deals=deals, is_over=is_at_limit or deals == self.length(players))

    def places(self, end: Position) -> list[int] | None:
        """None leaves it to the totals, and to which of them the club lets win."""
        return None

    def feats_in(self, end: Position, deals: Sequence[DealResult], seat: int) -> dict[str, int]:
        """One player's figures in a finished game."""
        return {}

    def add_up(
        self, players: int, deals: Iterable[DealResult], penalties: Sequence[tuple[int, int]] = ()
    ) -> Totals:
        """Total a game, given each penalty as its deal's number and the seat that pays."""
        positions, misfits = [Position((0,) * players)], {}

        def charged(before: Position) -> Position:
            called = (penalties.count((before.deals + 1, seat)) for seat in before.seats)
            return before.plus([self.penalty * count for count in called])

        for number, result in enumerate(deals, 1):
            try:
                self.check(positions[-1], result)
            except Impossible as fault:
                misfits[number] = fault
            # Ours: a penalty is added to the total, and the end is checked after the replay.
            positions.append(self.after(charged(positions[-1]), result))
            if positions[-1].is_over:
                return Totals(tuple(positions), positions[-1].totals, misfits)
        return Totals(tuple(positions), charged(positions[-1]).totals, misfits)
