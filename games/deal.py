"""The vocabulary that the deals of both games share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar

from games.cards import first_repeat
from games.faults import Fact, IllegalMove
from games.moves import CARD_COUNTS, Move, Verb


class Deal(ABC):
    """One deal under way. Seats are numbered clockwise from 1, in the order of `players`."""

    PLAYERS: ClassVar[range]
    VERBS: ClassVar[Collection[Verb]]

    def __init__(self, players: Sequence[str]) -> None:
        if len(players) not in self.PLAYERS:
            raise ValueError(f"From {self.PLAYERS[0]} to {self.PLAYERS[-1]} can play.")
        self.players = tuple(players)
        self.seats = range(1, len(players) + 1)
        self.moves: list[Move] = []
        """What has been played, as the notation writes it."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """Every move that nothing known rules out, by anyone at the table."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make the move, or raise `IllegalMove` and change nothing."""

    def play_all(self, moves: Iterable[Move]) -> None:
        """Make the moves in turn, up to the first that raises `IllegalMove`."""
        for move in moves:
            self.play(move)

    @abstractmethod
    def outcome(self) -> tuple[int, ...] | None:
        """The result, or None while the deal is undecided."""

    def name(self, seat: int) -> str:
        return self.players[seat - 1]

    def _illegal(self, rule: str, seat: int, **facts: Fact) -> IllegalMove:
        return IllegalMove(rule, None, seat=seat, player=self.name(seat), **facts)

    def _require_well_formed(self, move: Move) -> None:
        seat, verb, cards = move
        if seat not in self.seats or verb not in self.VERBS or len(cards) not in CARD_COUNTS[verb]:
            raise ValueError(f"“{move}” is no move at this table.")
        if len(set(cards)) < len(cards) and (card := first_repeat(cards)):
            raise self._illegal("card-repeated", seat, card=card)
