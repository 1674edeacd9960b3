"""A game as its pages show it: the players' places and points, and a Cors game's sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from math import lcm

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.cors import game as cors
from tournaments.formats import season_points, season_sheet
from tournaments.records.seating import CorsSeating

from ..models import Deal, Game, Renunci, Season, Seat
from .standings import places_taken


def games_of(season: Season) -> QuerySet[Game]:
    """The season's games, each with its timba, its kind and its players."""
    seats = Prefetch("seats", Seat.objects.select_related("member"))
    games = Game.objects.filter(timba__season=season).order_by("timba__date", "number", "pk")
    return games.select_related("timba", "kind").prefetch_related(seats)


@dataclass(frozen=True)
class Placing:
    seat: Seat
    place: int | None = None
    points: Fraction | None = None


def placings(season: Season, game: Game) -> list[Placing]:
    """A finished game's players from first to last, or another game's in their seats."""
    seats = list(game.seats.all())
    if game.state != Game.State.FINISHED:
        return [Placing(seat) for seat in seats]
    scores, places = [seat.score for seat in seats], [seat.place for seat in seats]
    taken = places_taken(scores, places, high_wins=game.kind.high_wins)
    points = season_points.awards(taken, season.scale_for(len(seats), game.scale))
    return sorted(map(Placing, seats, taken, points), key=lambda placing: placing.place or 0)


def summaries(season: Season, games: Iterable[Game]) -> list[tuple[Game, list[Placing]]]:
    return [(game, placings(season, game)) for game in games]


@dataclass(frozen=True)
class Line:
    """One deal of a sheet. The deal that is being replayed has renuncis but no result yet."""

    number: int
    deal: Deal | None
    renuncis: list[Renunci]
    totals: tuple[int, ...] | None
    """None for a deal that has no result, or no longer counts."""

    @property
    def cells(self) -> list[tuple[int | None, int | None]]:
        """Each seat's points in this deal, and its total after it."""
        return list(zip_longest(self.deal.points if self.deal else (), self.totals or ()))


@dataclass(frozen=True)
class Turn:
    """Who does what in one deal."""

    dealer: Seat
    resting: list[Seat]
    passing: str
    receivers: dict[Seat, Seat]


@dataclass(frozen=True)
class Dispute:
    """A deal or a renunci that two phones entered differently, with both versions in words."""

    rival: Deal | Renunci
    number: int
    first: str
    second: str

    @property
    def subject(self) -> str:
        return "deal" if isinstance(self.rival, Deal) else "renunci"


class Pad:
    """A Cors game that is scored deal by deal, as it stands now."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.seats = list(game.seats.all())
        deals = list(game.deals.all())
        self.deals = [deal for deal in deals if deal.state == Deal.State.STANDING]
        self.rivals = [deal for deal in deals if deal.state == Deal.State.RIVAL]
        by_id = {seat.pk: seat for seat in self.seats}
        renuncis = list(game.renuncis.all())
        for renunci in renuncis:
            renunci.seat = by_id[renunci.seat_id]
        self.renuncis = [renunci for renunci in renuncis if not renunci.is_void]
        self.rival_renuncis = [renunci for renunci in renuncis if renunci.rival_of_id]
        self.sheet = season_sheet.add_up(
            len(self.seats),
            [deal.points for deal in self.deals],
            [(renunci.deal_number, renunci.seat.number) for renunci in self.renuncis],
        )

    @property
    def next_deal(self) -> int:
        return len(self.deals) + 1

    @property
    def counted(self) -> list[Deal]:
        return self.deals[: self.sheet.ends_at]

    @property
    def board(self) -> list[tuple[Seat, int]]:
        """Each seat with its distance to the limit."""
        totals = zip(self.seats, self.sheet.totals, strict=True)
        return [(seat, max(self.sheet.limit - total, 0)) for seat, total in totals]

    def deal(self, number: int) -> Deal | None:
        return self.deals[number - 1] if 1 <= number < self.next_deal else None

    def renuncis_in(self, number: int) -> list[Renunci]:
        return [renunci for renunci in self.renuncis if renunci.deal_number == number]

    def playing(self, number: int) -> list[Seat]:
        """The four of a deal. One that is entered keeps its four, even after a change of seats."""
        if deal := self.deal(number):
            return [seat for seat in self.seats if deal.points[seat.number - 1] is not None]
        return [self.seats[seat - 1] for seat in cors.playing_seats(len(self.seats), number)]

    def turn(self, number: int) -> Turn:
        players, seat = len(self.seats), dict(enumerate(self.seats, 1))
        passing = {
            cors.Pass.LEFT: _("← Pass to the left"),
            cors.Pass.RIGHT: _("→ Pass to the right"),
            cors.Pass.ACROSS: _("↑ Pass across"),
            cors.Pass.NONE: _("No pass"),
        }
        return Turn(
            dealer=seat[cors.dealer(players, number)],
            resting=[seat[each] for each in cors.resting_seats(players, number)],
            passing=passing[cors.pass_direction(number)],
            receivers={seat[a]: seat[b] for a, b in cors.pass_receivers(players, number).items()},
        )

    @property
    def cycle(self) -> list[Turn]:
        """The turns from deal 1 until dealer and pass come round together."""
        return [self.turn(n) for n in range(1, lcm(len(self.seats), len(cors.Pass)) + 1)]

    @cached_property
    def lines(self) -> list[Line]:
        running = dict(enumerate(self.sheet.running, 1))
        lines = (
            Line(number, self.deal(number), self.renuncis_in(number), running.get(number))
            for number in range(1, self.next_deal + 1)
        )
        return [line for line in lines if line.deal or line.renuncis]

    def seating(self, number: int) -> CorsSeating:
        """What a record of that deal is checked against."""
        return CorsSeating([str(seat) for seat in self.seats], number)

    @property
    def felt(self) -> list[dict[str, object]]:
        """The seats in the next deal, for `components/felt.html`."""
        turn = self.turn(self.next_deal)
        return [
            {
                "number": seat.number,
                "name": seat,
                "is_dealer": seat == turn.dealer,
                "is_idle": seat in turn.resting,
                "note": _("rests") if seat in turn.resting else "",
            }
            for seat in self.seats
        ]

    @property
    def disputes(self) -> list[Dispute]:
        word = _("Renunci")
        return [
            Dispute(each, each.number, self.spell(self.deals[each.number - 1]), self.spell(each))
            for each in self.rivals
        ] + [
            Dispute(each, each.deal_number, f"{word}, {each.rival_of} +26", f"{word}, {each} +26")
            for each in self.rival_renuncis
        ]

    def spell(self, deal: Deal) -> str:
        """A deal's result in words: `Anna 5, Biel 13 (Q♠), ...`."""
        return ", ".join(
            f"{seat} {points}{' (Q♠)' * (seat.number == deal.queen)}"
            for seat, points in zip(self.seats, deal.points, strict=True)
            if points is not None
        )
