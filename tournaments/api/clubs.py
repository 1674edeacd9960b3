"""Clubs: their honours and their all-time tables."""

from typing import Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from tournaments.clubs.state.all_time import all_time
from tournaments.clubs.state.history import history_of
from tournaments.clubs.state.honours import honours
from tournaments.core.pages import club_at
from tournaments.formats.season_ranking import Formula

router = Router(tags=["Clubs"])


class HonourOut(Schema):
    competition: str | None = Field(description="Null for a year of which nothing else is known.")
    champions: list[str]
    year: int | None
    name: str


class CareerOut(Schema):
    rank: int | None = Field(description="Null for a guest, or somebody with too few games.")
    player: str
    points: int | float
    games: int
    titles: int


class Choice(Schema):
    game: str = Field("", max_length=100, description="The name of one kind of game.")
    by: Literal["total", "average"] = "total"
    minimum: int = Field(1, ge=1, description="The fewest games for a rank by average.")


@router.get("/{slug:club}/honours", response=list[HonourOut], url_name="club-honours")
def get_honours(request: HttpRequest, club: str) -> list[HonourOut]:
    """The champions of finished competitions and of earlier years, the oldest first."""
    return [
        HonourOut(
            competition=each.competition.slug if each.competition else None,
            champions=list(map(str, each.champions)),
            year=each.year,
            name=each.name,
        )
        for each in honours(history_of(club_at(club)))
    ]


@router.get("/{slug:club}/standings", response=list[CareerOut], url_name="club-standings")
def get_all_time(request: HttpRequest, club: str, choice: Query[Choice]) -> list[CareerOut]:
    """The all-time table, the best first. It takes `game`, `by=average` and `minimum`."""
    formula = Formula(None, choice.by == "average", choice.minimum)
    return [
        CareerOut(
            rank=row.rank,
            player=str(row.person),
            points=float(row.tally.points),
            games=row.tally.games,
            titles=row.titles,
        )
        for row in all_time(history_of(club_at(club)), formula, choice.game)
    ]
