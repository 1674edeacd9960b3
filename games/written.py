"""Games whose record is their score sheet: nobody writes their cards down."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar, NamedTuple

from games.faults import Impossible
from games.rules import Ask, Count, DealResult, Points, Position, SheetRules, Turn, Typed
from games.wording import gettext_noop

HAND = "hand"
MOST_POINTS = 9999
MOST_HANDS = 99
POINTS = Count(
    MOST_POINTS, gettext_noop("Points are whole numbers from −9999 to 9999."), -MOST_POINTS
)

Cell = tuple[int, ...]
"""What a `hand` line has for one player. A dash is empty."""


class Line(NamedTuple):
    """A `hand` with a cell for each player, or another word with the seat that it is about."""

    word: str
    cells: tuple[Cell, ...] = ()
    seat: int = 0

    def __str__(self) -> str:
        cells = ("/".join(map(str, cell)) or "-" for cell in self.cells)
        return " ".join([self.word, *([str(self.seat)] if self.seat else cells)])

    @classmethod
    def of(cls, points: Points) -> "Line":
        return cls(HAND, tuple(() if each is None else (each,) for each in points))

    @property
    def points(self) -> list[int | None]:
        return [cell[0] if cell else None for cell in self.cells]


class Clause(NamedTuple):
    """One of a game's rules, as a message to translate. It may name the settings."""

    text: str
    is_ours: bool = False
    """Whether it is a ruling of ours, where the club's text is silent."""


class WrittenRules(SheetRules, ABC):
    """By default each player's points are entered as they are, and everybody plays every hand."""

    counts: ClassVar[Mapping[str, Count]] = {"points": POINTS}
    script = "keypad"
    is_anticlockwise = True  # As all of the club's games but Cors.
    numbers_in_a_cell: ClassVar[int] = 1
    words: ClassVar[Mapping[str, str]] = {}
    """The lines that name a seat, each with the letter that stands for it on paper."""
    clauses: ClassVar[Sequence[Clause]] = ()
    on_paper: ClassVar[str]
    """How its sheet is typed in."""

    @abstractmethod
    def any_lines(self, before: Position, rng: Random) -> list[Line]:
        """A legal next hand, with whatever comes before it."""

    def turns(self, players: int) -> list[Turn]:
        asks = {"points": Ask(gettext_noop("Points"), each=1)}
        return [turn._replace(asks=asks) for turn in super().turns(players)]

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        return self.from_points(number, list(typed.counts["points"].values()))

    def typed(self, result: DealResult) -> Typed:
        return Typed({"points": dict(enumerate(result["points"], 1))}, {})

    def from_points(self, number: int, points: Points) -> DealResult:
        return {"points": all_given(points)}

    def from_line(self, before: Position, line: Line, begun: DealResult) -> DealResult:
        """Add a line to what the lines since the last hand have `begun`. Points complete it."""
        return self.from_points(before.deals + 1, line.points)

    def opening(self, before: Position, begun: DealResult) -> Position:
        """How the game stands as the cards are dealt."""
        return before

    def last_word(self, players: int) -> DealResult | None:
        """What the end of a paper sheet adds to it, if anything."""
        return None

    def merits(self, end: Position) -> Sequence[tuple[int, ...]]:
        """What ranks each seat, the lowest first."""
        return [(-total if self.high_wins else total,) for total in end.totals]

    def places(self, end: Position) -> list[int] | None:
        """Equal players share the better place."""
        merits = self.merits(end)
        return [1 + sum(other < merit for other in merits) for merit in merits]


def all_given(values: Points) -> list[int]:
    if None in values:
        wording = gettext_noop("%(player)s plays this deal, and needs a number.")
        raise Impossible("number-missing", wording, seat=values.index(None) + 1)
    return [value or 0 for value in values]


def shared_out(counts: Points, total: int) -> list[int]:
    """Counts that add up to the total. One that is left out is the rest, and several are zeros."""
    rest = total - sum(filter(None, counts))
    shares = [max(rest, 0) * (counts.count(None) == 1) if n is None else n for n in counts]
    if sum(shares) != total or min(shares) < 0:
        wording = gettext_noop("These add up to %(sum)s, but there are %(total)s: %(counts)s.")
        facts = {"sum": sum(shares), "total": total}
        raise Impossible("wrong-sum", wording, counts=" + ".join(map(str, shares)), **facts)
    return shares


def any_shares(total: int, players: int, rng: Random) -> list[int]:
    takers = rng.choices(range(players), k=total)
    return [takers.count(seat) for seat in range(players)]


class Scorer:
    """Takes a sheet line by line."""

    def __init__(self, rules: WrittenRules, players: int) -> None:
        self.rules, self.position = rules, Position((0,) * players)
        self.begun: DealResult = {}

    def take(self, line: Line) -> DealResult | None:
        """The result that the line completes, if any. Raises `Impossible`."""
        rules, before = self.rules, self.position
        if before.is_over:
            wording = gettext_noop("The game ended with deal %(number)s.")
            raise Impossible("game-over", wording, number=before.deals)
        result = rules.from_line(before, line, self.begun)
        if "points" not in result:
            self.begun = result
            return None
        rules.check(before, result)
        self.position, self.begun = rules.after(before, result), {}
        return result
