"""A game that is scored deal by deal, as it stands now."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from django.utils.translation import gettext as _

from games.rules import SheetRules, Totals, Turn
from tournaments.scoring.models import Deal
from tournaments.scoring.state import SheetState, deals_on

from ..models import Game, Seat


@dataclass(frozen=True)
class SheetLine:
    """One deal of a sheet. The deal that is being played again has renuncis but no result yet."""

    number: int
    deal: Deal | None
    renuncis: list[tuple[Deal, Seat]]
    totals: tuple[int, ...] | None
    """None for a deal that has no result, or no longer counts."""

    @property
    def cells(self) -> list[tuple[int | None, int | None]]:
        """Each seat's points in this deal, and its total after it."""
        return list(zip_longest(self.deal.result["points"] if self.deal else (), self.totals or ()))


@dataclass
class GameState(SheetState):
    app = "seasons"

    game: Game

    @property
    def pk(self) -> int:
        return self.game.pk

    @property
    def sheet_id(self) -> int:
        return self.game.sheet_id or 0

    @property
    def game_key(self) -> str:
        return self.game.kind.rules_key

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def rules(self) -> SheetRules:
        return self.game.kind.rules

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.game.seats.all())

    @cached_property
    def totals(self) -> Totals:
        return self.rules.add_up(
            len(self.seats),
            [deal.result["points"] for deal in self.deals],
            [(penalty.number, penalty.result["seat"]) for penalty in self.penalties],
        )

    @property
    def limit(self) -> int | None:
        return self.rules.limit(len(self.seats))

    @property
    def play_has_stopped(self) -> bool:
        return self.totals.ends_at is not None

    @property
    def counted(self) -> list[Deal]:
        return self.deals[: self.totals.ends_at]

    @property
    def removed(self) -> list[Deal]:
        """A deal's number says who rests in it, so it can go back only to that number."""
        due = self.next_number - self.play_has_stopped
        return [
            deal
            for deal in super().removed
            if deal.number <= due and (deal.penalty or deal.number == self.next_number)
        ]

    @property
    def board(self) -> list[tuple[Seat, int]]:
        """Each seat with its distance to the limit."""
        totals = zip(self.seats, self.totals.now, strict=True)
        return [(seat, max((self.limit or 0) - total, 0)) for seat, total in totals]

    @cached_property
    def turns(self) -> list[Turn]:
        return self.rules.turns(len(self.seats))

    def turn(self, number: int) -> Turn:
        return self.turns[(number - 1) % len(self.turns)]

    def playing(self, number: int) -> list[Seat]:
        """A deal that is entered keeps its players, even after a change of seats."""
        if deal := self.counting(number):
            points = deal.result["points"]
            return [seat for seat in self.seats if points[seat.number - 1] is not None]
        return [seat for seat in self.seats if seat.number not in self.turn(number).resting]

    def renuncis_in(self, number: int) -> list[tuple[Deal, Seat]]:
        return [(penalty, self.payer(penalty)) for penalty in self.penalties_in(number)]

    def payer(self, penalty: Deal) -> Seat:
        return self.seats[int(penalty.result["seat"]) - 1]

    @cached_property
    def lines(self) -> list[SheetLine]:
        running = dict(enumerate(self.totals.running, 1))
        lines = (
            SheetLine(number, self.counting(number), self.renuncis_in(number), running.get(number))
            for number in range(1, self.next_number + 1)
        )
        return [line for line in lines if line.deal or line.renuncis]

    @property
    def felt(self) -> list[dict[str, object]]:
        """The seats in the next deal, for `components/felt.html`."""
        turn = self.turn(self.next_number)
        return [
            {
                "number": seat.number,
                "name": seat,
                "is_dealer": seat.number == turn.dealer,
                "is_idle": seat.number in turn.resting,
                "note": _("rests") if seat.number in turn.resting else "",
            }
            for seat in self.seats
        ]

    def spell(self, deal: Deal) -> str:
        if deal.penalty:
            word = _("Renunci")
            return f"{word}, {self.payer(deal)} +{self.rules.penalty}"
        parts = ((seat, self.part(deal, seat)) for seat in self.seats)
        return ", ".join(f"{seat} {part}" for seat, part in parts if part)

    def part(self, deal: Deal, seat: Seat) -> str:
        """What a result gives one seat."""
        if deal.penalty:
            return f"+{self.rules.penalty}" if seat == self.payer(deal) else ""
        points = deal.result["points"][seat.number - 1]
        return "" if points is None else f"{points}{self.rules.mark(deal.result, seat.number)}"

    def figures(self, deal: Deal) -> str:
        if deal.penalty:
            return " ".join("R" if seat == self.payer(deal) else "0" for seat in self.seats)
        return " ".join("–" if each is None else str(each) for each in deal.result["points"])


def states_of(games: Iterable[Game]) -> list[GameState]:
    """The sheets of those of the games that have one."""
    scored = {game.sheet_id: game for game in games if game.sheet_id}
    deals = deals_on(scored)
    return [GameState(deals[sheet], game) for sheet, game in scored.items()]


def state_of(game: Game) -> GameState:
    return states_of([game])[0]
