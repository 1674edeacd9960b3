"""A recorded deal: its headers and its moves. `str(record)` is its notation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from games.cards import Card
from games.cors.deal import CorsDeal
from games.cukas.deal import CukasDeal
from games.deal import Deal
from games.faults import IllegalMove
from games.moves import Move, Verb


def written_name(name: str) -> str:
    """A name as `players:` can hold it: a comma would split it, and `#` would end the line."""
    return " ".join(name.replace(",", " ").replace("#", " ").split()) or "?"


def notation_of(
    game: str, players: Iterable[str], headers: Iterable[tuple[str, str]], moves: Iterable[object]
) -> str:
    headers = [("game", game), ("players", ", ".join(map(written_name, players))), *headers]
    lines = [*(f"{key}: {value}" for key, value in headers), *map(str, moves)]
    return "\n".join(lines) + "\n"


@dataclass(frozen=True, kw_only=True)
class Record(ABC):
    game: ClassVar[str]

    players: tuple[str, ...]
    moves: tuple[Move, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """Other headers, such as `event:`. They are kept and not judged."""
    lines: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The line of each move, if the record was read from text."""

    @abstractmethod
    def start(self) -> Deal:
        """The deal before the first move."""

    @abstractmethod
    def as_seen(self) -> Self:
        """The same deal with only what an onlooker sees: no deck, no hands, no passes."""

    @abstractmethod
    def _headers(self) -> list[tuple[str, str]]:
        """The headers that this game needs."""

    def replay(self) -> Deal:
        """The deal after the last move. Raises `IllegalMove` at the first that breaks a rule."""
        deal = self.start()
        try:
            deal.play_all(self.moves)
        except IllegalMove as fault:
            fault.line = self.lines[len(deal.moves)] if self.lines else None
            raise
        return deal

    def __str__(self) -> str:
        return notation_of(self.game, self.players, [*self._headers(), *self.notes], self.moves)


@dataclass(frozen=True, kw_only=True)
class CukasRecord(Record):
    game = "cukas"

    dealer: int
    known: Card | tuple[Card, ...]
    """The turned card (`trump:`), or all 52 cards, top first (`deck:`)."""

    def start(self) -> CukasDeal:
        return CukasDeal(self.players, self.dealer, self.known)

    def as_seen(self) -> Self:
        return replace(self, known=self.start().pack.turned)

    def _headers(self) -> list[tuple[str, str]]:
        known = self.known
        cards = ("trump", known.code) if isinstance(known, Card) else ("deck", _codes(known))
        return [("dealer", str(self.dealer)), cards]


@dataclass(frozen=True, kw_only=True)
class CorsRecord(Record):
    game = "cors"

    deal: int = 1
    """Which deal of its game this is. It fixes the pass and who rests."""

    def start(self) -> CorsDeal:
        deal = CorsDeal(self.players, self.deal)
        deal.foresee(self.moves)
        return deal

    def as_seen(self) -> Self:
        tricks = tuple(move for move in self.moves if move.verb is Verb.TRICK)
        return replace(self, moves=tricks, lines=())

    def _headers(self) -> list[tuple[str, str]]:
        return [("deal", str(self.deal))]


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)
