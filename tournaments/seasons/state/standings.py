"""A season's standings, worked out from its finished games in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from django.db import connection

from tournaments.core.cache import Derived
from tournaments.core.names import alphabetical
from tournaments.core.reading import one_moment
from tournaments.formats import season_points
from tournaments.formats.season_ranking import Formula, Result, Tally, ranks

from ..models import Game, GameKind, Member, Season, Seat, Timba

Results = Mapping[int, Sequence[Result]]
"""Each member's results by the member's id, oldest first."""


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
    def places(self) -> dict[int, list[tuple[int, int]]]:
        """By game, each of its members with their place."""
        places = defaultdict(list)
        for member, played in self.results.items():
            for result in played:
                places[result.game].append((member, result.place))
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
    games = Game.objects.filter(timba__season=season, state=Game.State.FINISHED)
    if kind:
        games = games.filter(kind=kind)
    if timba:
        games = games.filter(timba=timba)
    facts = games.order_by("timba__date", "number").values_list(
        "pk", "timba__date", "number", "scale", "kind__high_wins"
    )
    rows = Seat.objects.filter(game__in=games).order_by("game_id")
    seats = {
        game: list(group)
        for game, group in groupby(
            rows.values_list("game", "member", "score", "place"), itemgetter(0)
        )
    }
    results = defaultdict(list)
    for game, day, number, scale, high_wins in facts:
        # A game that finished between the two queries waits for the next reading.
        if game in seats:
            _, members, scores, places = zip(*seats[game], strict=True)
            taken = places_taken(scores, places, high_wins=high_wins)
            points = season_points.awards(taken, season.scale_for(len(taken), scale))
            for member, place, earned in zip(members, taken, points, strict=True):
                results[member].append(Result(game, day, number, place, earned))
    return dict(results)


def places_taken(
    scores: Sequence[int | None], places: Sequence[int | None], *, high_wins: bool
) -> list[int]:
    """The places in a game, whichever way it was entered."""
    if None in scores:
        return season_points.places([place or 0 for place in places])
    return season_points.places([score or 0 for score in scores], high_wins=high_wins)


def rank(season: Season, results: Results) -> list[Standing]:
    members = season.members.in_bulk()
    latest = max((played[-1].day for played in results.values()), default=date.min)
    earlier = {pk: [r for r in played if r.day < latest] for pk, played in results.items()}
    tallies, now = _ranked(season.formula, results, members)
    _, before = _ranked(season.formula, earlier, members)
    order = sorted(tallies, key=lambda pk: alphabetical(members[pk]))
    order.sort(key=lambda pk: (pk in now, tallies[pk].merit), reverse=True)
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
        for pk in order
    ]


def _ranked(
    formula: Formula, results: Results, members: Mapping[int, Member]
) -> tuple[dict[int, Tally], dict[int, int]]:
    tallies = {pk: formula.tally(each) for pk, each in results.items() if each and pk in members}
    # Ours: guests take places in a game but have no rank in the season.
    return tallies, ranks({pk: tally for pk, tally in tallies.items() if not members[pk].is_guest})
