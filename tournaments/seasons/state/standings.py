"""A season's standings, worked out from its finished games in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from tournaments.core.cache import Derived
from tournaments.core.names import alphabetical
from tournaments.core.reading import one_moment
from tournaments.formats import season_points
from tournaments.formats.season_ranking import Formula, Result, Tally, ranks

from ..models import Game, GameKind, Member, Season, Seat, Timba

Results = Mapping[int, Sequence[Result]]
"""Each member's results by the member's id, oldest first."""


class Finished(NamedTuple):
    """A finished game. The last three fields go by seat."""

    pk: int
    season: int
    day: date
    number: int
    kind: str
    high_wins: bool
    scale: str
    players: Sequence[int]  # The ids of members.
    scores: Sequence[int | None]
    places: Sequence[int]


@dataclass(frozen=True)
class Standing:
    rank: int | None
    """None for a guest, and for a member who is short of the minimum number of games."""
    member: Member
    points: Fraction
    games: int
    average: Fraction
    wins: int
    movement: int | None
    """Ranks gained at the latest timba. None for someone who had no rank before it."""


def standings(season: Season, kind: GameKind | None = None) -> list[Standing]:
    """Everybody who has finished a game, best first, and those with no rank last."""
    return rank(season, results_of(season, kind))


@dataclass
class Ranked:
    results: Results
    standings: list[Standing]

    @cached_property
    def played(self) -> list[tuple[date, int]]:
        """The day and the number of each game, in order."""
        return sorted({(r.day, r.number) for each in self.results.values() for r in each})

    @cached_property
    def last_games(self) -> list[tuple[date, int]]:
        """Of those, the last of each day."""
        return list(dict(self.played).items())

    @cached_property
    def places(self) -> dict[int, list[tuple[int, int]]]:
        """By game, each of its members with their place."""
        places = defaultdict(list)
        for member, played in self.results.items():
            # A pair that all of its games share is much quicker to count.
            pairs = {place: (member, place) for place in {result.place for result in played}}
            for result in played:
                places[result.game].append(pairs[result.place])
        return places


_ranked_seasons = Derived[Ranked]()


def current_ranking(season: Season, kind: GameKind | None = None) -> Ranked:
    """For pages to read. It is shared between requests, and a game under way leaves it as it is."""

    def read() -> Ranked:
        with one_moment(connection):
            results = results_of(season, kind)
            return Ranked(results, rank(season, results))

    return _ranked_seasons.at((season.pk, kind and kind.pk), season.revisions, read)


def champions(table: Sequence[Standing]) -> list[Member]:
    return [standing.member for standing in table if standing.rank == 1]


def results_of(season: Season, kind: GameKind | None = None, timba: Timba | None = None) -> Results:
    games = Game.objects.filter(timba__season=season)
    if kind:
        games = games.filter(kind=kind)
    if timba:
        games = games.filter(timba=timba)
    return results_in(season, finished(games))


def finished(games: QuerySet[Game]) -> list[Finished]:
    """Those of the games that are finished, the earliest first, in two queries."""
    games = games.filter(state=Game.State.FINISHED)
    facts = games.order_by("timba__date", "number", "pk").values_list(
        "pk", "timba__season", "timba__date", "number", "kind__name", "kind__high_wins", "scale"
    )
    rows = Seat.objects.filter(game__in=games).order_by("game_id", "number")
    seats = {
        game: list(group)
        for game, group in groupby(
            rows.values_list("game", "member", "score", "place"), itemgetter(0)
        )
    }
    found = []
    for game, season, day, number, kind, high_wins, scale in facts:
        # A game that finished between the two queries waits for the next reading.
        if game in seats:
            _, members, scores, places = zip(*seats[game], strict=True)
            taken = places_taken(scores, places, high_wins=high_wins)
            found.append(
                Finished(game, season, day, number, kind, high_wins, scale, members, scores, taken)
            )
    return found


def results_in(season: Season, games: Iterable[Finished]) -> Results:
    results = defaultdict(list)
    for game in games:
        points = season_points.awards(game.places, season.scale_for(len(game.places), game.scale))
        for member, place, earned in zip(game.players, game.places, points, strict=True):
            results[member].append(Result(game.pk, game.day, game.number, place, earned))
    return dict(results)


def places_taken(
    scores: Sequence[int | None], places: Sequence[int | None], *, high_wins: bool
) -> list[int]:
    """The places in a game, whichever way it was entered."""
    if None not in places:
        return season_points.places([place or 0 for place in places])
    return season_points.places([score or 0 for score in scores], high_wins=high_wins)


def rank(season: Season, results: Results) -> list[Standing]:
    members = season.members.in_bulk()
    latest = max((played[-1].day for played in results.values()), default=date.min)
    earlier = {pk: [r for r in played if r.day < latest] for pk, played in results.items()}
    tallies, now = tallied(season.formula, results, members)
    _, before = tallied(season.formula, earlier, members)
    return [
        Standing(
            rank=now.get(pk),
            member=members[pk],
            points=tallies[pk].points,
            games=tallies[pk].games,
            average=tallies[pk].average,
            wins=tallies[pk].wins,
            movement=before[pk] - now[pk] if pk in before else None,
        )
        for pk in best_first(tallies, now, members)
    ]


def best_first(
    tallies: Mapping[int, Tally], ranked: Container[int], names: Mapping[int, object]
) -> list[int]:
    """Those with no rank come last, and those who are level go by name."""
    by_name = sorted(tallies, key=lambda pk: alphabetical(names[pk]))
    return sorted(by_name, key=lambda pk: (pk in ranked, tallies[pk].merit), reverse=True)


def tallied(
    formula: Formula, results: Results, members: Mapping[int, Member]
) -> tuple[dict[int, Tally], dict[int, int]]:
    tallies = {pk: formula.tally(each) for pk, each in results.items() if each and pk in members}
    # Ours: guests take places in a game but have no rank in the season.
    return tallies, ranks({pk: tally for pk, tally in tallies.items() if not members[pk].is_guest})
