"""A season's games, with their players' places and points."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Prefetch, Q, QuerySet

from tournaments.formats import season_points

from ..models import Game, Season, Seat, Timba
from .standings import places_taken


def games_of(season: Season) -> QuerySet[Game]:
    return with_players(Game.objects.filter(timba__season=season))


def with_players(games: QuerySet[Game]) -> QuerySet[Game]:
    """The earliest first, each with its timba, its kind and its players."""
    seats = Prefetch("seats", Seat.objects.select_related("member"))
    games = games.order_by("timba__date", "number", "pk")
    return games.select_related("timba", "kind").prefetch_related(seats)


def that_night(timba: Timba) -> Q:
    """Picks a timba's games, with those resumed at it from another."""
    return Q(timba=timba) | Q(timba__season=timba.season_id, resumed_on=timba.date)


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
