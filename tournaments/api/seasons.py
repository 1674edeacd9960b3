"""Club seasons: their games, deals and standings."""

import datetime
from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from tournaments.scoring.models import Deal
from tournaments.seasons.models import Game, Season
from tournaments.seasons.state import standings
from tournaments.seasons.state.game import games_of
from tournaments.seasons.state.sheet import states_of

from .common import CompetitionOut, Paging
from .records import RecordOut, public_records

router = Router(tags=["Seasons"])

GAME = "/{slug:slug}/games/{int:game}"


class SeasonOut(CompetitionOut):
    first_day: datetime.date | None
    last_day: datetime.date | None


class StandingOut(Schema):
    rank: int | None = Field(description="Null for a guest, or a member with too few games.")
    player: str
    points: int | float


class SeatOut(Schema):
    seat: int
    player: str
    score: int | None = Field(description="Null where only the places were written down.")
    place: int | None = Field(description="Null until the game has finished.")


class GameOut(Schema):
    id: int
    date: datetime.date = Field(description="The evening on which it began.")
    number: int = Field(description="Which game of that evening.")
    kind: str
    state: Game.State
    players: list[SeatOut]

    @staticmethod
    def resolve_date(game: Game) -> datetime.date:
        return game.timba.date

    @staticmethod
    def resolve_kind(game: Game) -> str:
        return game.kind.name

    @staticmethod
    def resolve_players(game: Game) -> list[SeatOut]:
        seats = list(game.seats.all())
        places: Iterable[int | None] = [None] * len(seats)
        if game.state == Game.State.FINISHED:
            scores, written = [seat.score for seat in seats], [seat.place for seat in seats]
            places = standings.places_taken(scores, written, high_wins=game.kind.high_wins)
        return [
            SeatOut(seat=seat.number, player=str(seat.member), score=seat.score, place=place)
            for seat, place in zip(seats, places, strict=True)
        ]


class CorsDealOut(Schema):
    number: int
    points: list[int | None] = Field(description="By seat. Null for a player who does not play.")
    record: int | None = Field(description="The id of its record, if it was recorded.")


@router.get("", response=list[SeasonOut], url_name="seasons")
@paginate(Paging)
def list_seasons(request: HttpRequest) -> Iterable[Season]:
    """Every listed season, the newest first."""
    return Season.objects.filter(is_listed=True).select_related("club").order_by("-pk")


@router.get("/{slug:slug}", response=SeasonOut, url_name="season")
def get_season(request: HttpRequest, slug: str) -> Season:
    """One season."""
    return _season(slug)


@router.get("/{slug:slug}/standings", response=list[StandingOut], url_name="season-standings")
def get_season_standings(request: HttpRequest, slug: str) -> object:
    """Everybody who has finished a game, the best first."""
    season = _season(slug)
    return season.descriptor.standings(season)


@router.get("/{slug:slug}/games", response=list[GameOut], url_name="games")
@paginate(Paging)
def list_games(request: HttpRequest, slug: str) -> Iterable[Game]:
    """A season's games, the earliest first."""
    return _games(slug)


@router.get(GAME, response=GameOut, url_name="game")
def get_game(request: HttpRequest, slug: str, game: int) -> Game:
    """One game."""
    return get_object_or_404(_games(slug), pk=game)


@router.get(f"{GAME}/deals", response=list[CorsDealOut], url_name="game-deals")
@paginate(Paging)
def list_game_deals(request: HttpRequest, slug: str, game: int) -> Iterable[object]:
    """The deals that count, of a game that was scored on the pad."""
    return [
        CorsDealOut(number=deal.number, points=deal.result["points"], record=deal.record_id)
        for state in states_of([get_object_or_404(_games(slug), pk=game)])
        for deal in state.counted
    ]


@router.get("/{slug:slug}/records", response=list[RecordOut], url_name="season-records")
@paginate(Paging)
def list_season_records(request: HttpRequest, slug: str) -> list[RecordOut]:
    """The records of the deals that count."""
    recorded = _games(slug).filter(sheet__deals__record__isnull=False).distinct()
    counted = [deal.pk for state in states_of(recorded) for deal in state.counted if deal.record_id]
    return public_records(Deal.objects.filter(pk__in=counted).values("record"))


def _season(slug: str) -> Season:
    return get_object_or_404(Season, slug=slug)


def _games(slug: str) -> QuerySet[Game]:
    return games_of(_season(slug)).exclude(state=Game.State.VOID)
