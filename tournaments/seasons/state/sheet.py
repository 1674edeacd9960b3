"""A game that is scored deal by deal, as it stands now."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import Position, SheetRules, Totals, Turn
from games.written import WrittenRules
from tournaments.scoring.models import Deal
from tournaments.scoring.state import SheetState, deals_on

from ..models import Game, Seat


class Cell(NamedTuple):
    """One seat in one deal."""

    points: int | None
    total: int | None
    sign: str = ""


class Standing(NamedTuple):
    """One seat on the board."""

    seat: Seat
    to_go: int
    is_out: bool


@dataclass(frozen=True)
class SheetLine:
    """One deal of a sheet. The deal that is being played again has renuncis but no result yet."""

    number: int
    deal: Deal | None
    renuncis: list[tuple[Deal, Seat]]
    counts: bool
    cells: list[Cell]
    remark: str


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
        return self.game.rules_key

    @property
    def title(self) -> str:
        return self.game.title

    @cached_property
    def rules(self) -> SheetRules:
        return self.game.rules

    @property
    def has_keypad(self) -> bool:
        return isinstance(self.rules, WrittenRules)

    @property
    def has_agreement(self) -> bool:
        return any(setting.is_agreed for setting in self.rules.settable.values())

    @property
    def legend(self) -> str:
        return self.rules.legend and _(self.rules.legend)

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.game.seats.all())

    @cached_property
    def totals(self) -> Totals:
        return self.rules.add_up(
            len(self.seats),
            [deal.result for deal in self.deals],
            [(penalty.number, penalty.result["seat"]) for penalty in self.penalties],
        )

    @property
    def limit(self) -> int | None:
        return self.rules.limit(len(self.seats))

    @property
    def length(self) -> int | None:
        return self.rules.length(len(self.seats))

    def before(self, number: int) -> Position:
        """How the game stood before that deal, or else how it stands."""
        return self.totals.positions[:number][-1]

    @property
    def misfits(self) -> list[str]:
        message = _("Deal %(number)s no longer fits, and needs correcting. %(problem)s")
        return [
            message % {"number": number, "problem": fault.among(self.seats).message(_)}
            for number, fault in self.totals.misfits.items()
        ]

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
    def board(self) -> list[Standing]:
        limit, out = self.limit or 0, self.totals.last.out
        totals = zip(self.seats, self.totals.now, strict=True)
        return [Standing(seat, max(limit - total, 0), seat.number in out) for seat, total in totals]

    @cached_property
    def turns(self) -> list[Turn]:
        return self.rules.turns(len(self.seats))

    def turn(self, number: int) -> Turn:
        return self.rules.turn(len(self.seats), number)

    def dealer(self, number: int) -> Seat:
        return self.seats[self.rules.dealer(self.before(number)._replace(deals=number - 1)) - 1]

    @cached_property
    def has_rests(self) -> bool:
        return any(turn.resting for turn in self.turns)

    def playing(self, number: int) -> list[Seat]:
        """A deal that is entered keeps its players, even after a change of seats."""
        if self.has_rests and (deal := self.counting(number)):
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
        lines = (self._line(n, running.get(n)) for n in range(1, self.next_number + 1))
        return [line for line in lines if line.deal or line.renuncis]

    def _line(self, number: int, totals: tuple[int, ...] | None) -> SheetLine:
        deal = self.counting(number)
        cells = (
            [
                Cell(
                    points, totals[seat - 1] if totals else None, self.rules.sign(deal.result, seat)
                )
                for seat, points in enumerate(deal.result["points"], 1)
            ]
            if deal
            else []
        )
        remark = self.remark(deal) if deal else ""
        return SheetLine(number, deal, self.renuncis_in(number), bool(totals), cells, remark)

    @property
    def felt(self) -> list[dict[str, object]]:
        """The seats in the next deal, for `components/felt.html`."""
        idle = dict.fromkeys(self.turn(self.next_number).resting, _("rests"))
        idle |= dict.fromkeys(self.totals.last.out, pgettext("of a player", "out"))
        return [
            {
                "number": seat.number,
                "name": seat,
                "is_dealer": seat == self.dealer(self.next_number),
                "is_idle": seat.number in idle,
                "note": idle.get(seat.number),
            }
            for seat in self.seats
        ]

    def spell(self, deal: Deal) -> str:
        if deal.penalty:
            word = _("Renunci")
            return f"{word}, {self.payer(deal)} +{self.rules.penalty}"
        parts = ((seat, self.part(deal, seat)) for seat in self.seats)
        words = ", ".join(f"{seat} {part}" for seat, part in parts if part)
        return " · ".join(filter(None, [words, self.remark(deal).removesuffix(".")]))

    def remark(self, deal: Deal) -> str:
        remark = "" if deal.penalty else self.rules.remark(deal.result)
        return remark and _(remark)

    def part(self, deal: Deal, seat: Seat) -> str:
        """What a result gives one seat."""
        if deal.penalty:
            return f"+{self.rules.penalty}" if seat == self.payer(deal) else ""
        points = deal.result["points"][seat.number - 1]
        if points is None:
            return self.rules.sign(deal.result, seat.number)
        return f"{points}{self.rules.mark(deal.result, seat.number)}"

    def figures(self, deal: Deal) -> str:
        if deal.penalty:
            return " ".join("R" if seat == self.payer(deal) else "0" for seat in self.seats)
        if self.has_keypad:  # Its points alone do not tell what was entered.
            return "; ".join(self.part(deal, seat) or "–" for seat in self.seats)
        return " ".join("–" if each is None else str(each) for each in deal.result["points"])


def states_of(games: Iterable[Game]) -> list[GameState]:
    """The sheets of those of the games that have one."""
    scored = {game.sheet_id: game for game in games if game.sheet_id}
    deals = deals_on(scored)
    return [GameState(deals[sheet], game) for sheet, game in scored.items()]


def state_of(game: Game) -> GameState:
    return states_of([game])[0]
