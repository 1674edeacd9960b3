"""One competition boiled down to the figures that its club's history needs. They are JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypedDict

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from games.cors.game import ALL_POINTS
from games.cors.rules import Cors, sweeper
from games.registry import SHEET_GAMES
from tournaments.core.digests import digest
from tournaments.formats.runs import runs_in
from tournaments.formats.season_ranking import Result
from tournaments.knockout.state import load_day, placings
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal
from tournaments.seasons.models import Game, Member, Season, Seat
from tournaments.seasons.state.game import with_players
from tournaments.seasons.state.sheet import states_of
from tournaments.seasons.state.standings import Finished, finished, results_in, tallied

LAYOUT = 2  # Raise it when the figures change their shape or their meaning.
PODIUM = 3
# Points have two decimals and are shared by twelve at most, so in these they are whole numbers.
UNITS = 100 * 27720

Rows = list[list[Any]]
Columns = list[tuple[Any, ...]]  # A few long lists are read much faster than many short ones.


class Feat(NamedTuple):
    figure: int
    member: int
    game: int
    day: str


class KindFigures(TypedDict):
    high_wins: bool
    sums: Columns  # Member, points in `UNITS`, games, firsts, seconds, thirds.
    scores: Rows  # The lowest and the highest, as feats.


class SeasonFigures(TypedDict):
    day: str  # Of its last game.
    games: int
    ranks: Rows  # Member, rank, points in `UNITS`, games.
    kinds: dict[str, KindFigures]
    runs: Columns  # Each member's `runs_in`, as feats.
    sweeps: Rows  # A feat for each member's sweeps in each game.
    nights: Rows  # The most wins in one night, as a feat.
    feats: Rows  # The key of a game's rules, the key of one of its feats, and a feat.


def stamp_of(competition: Season | Event) -> str:
    """Changes whenever its figures may have."""
    if isinstance(competition, Event):
        return digest(LAYOUT, competition.version)
    if competition.is_closed:
        return digest(LAYOUT, "closed", competition.closed_version)
    return digest(LAYOUT, competition.revision)


def podium_of(event: Event) -> Rows:
    """Ranks, with the ids of their entries."""
    ranked = placings(load_day(event))
    return [[each.rank, each.entry.pk] for each in ranked if each.rank and each.rank <= PODIUM]


def sum_up(seasons: Sequence[Season]) -> dict[int, SeasonFigures]:
    """By the seasons' ids. The number of queries does not depend on how many they are."""
    games = Game.objects.filter(timba__season__in=seasons, state=Game.State.FINISHED)
    members, sweeps = Member.objects.filter(season__in=seasons).in_bulk(), _sweeps(games)
    played = defaultdict(list)
    for game in finished(games):
        played[game.season].append(game)
    feats = _feats(games)
    return {
        each.pk: _figures(each, played[each.pk], members, sweeps[each.pk], feats[each.pk])
        for each in seasons
    }


def _figures(
    season: Season, games: list[Finished], members: Mapping[int, Member], sweeps: Rows, feats: Rows
) -> SeasonFigures:
    results = results_in(season, games)
    tallies, ranks = tallied(season.formula, results, members)
    by_kind = groupby(sorted(games, key=attrgetter("kind")), attrgetter("kind"))
    days = {game.day: game.day.isoformat() for game in games}
    # An imported year whose games have no dates has them all on its last day.
    is_undated = not season.is_one_day and set(days) == {season.last_day}
    runs = [
        Feat(wins, member, last.game, days[last.day]) if last else Feat(0, member, 0, "")
        for member, own in results.items()
        for wins, last in runs_in((result, result.place == 1) for result in own)
    ]
    return {
        "day": max(days.values(), default=""),
        "games": len(games),
        "ranks": [[pk, ranks.get(pk), _units(t.points), t.games] for pk, t in tallies.items()],
        "kinds": {name: _kind_figures(season, list(own)) for name, own in by_kind},
        "runs": list(zip(*runs, strict=True)),
        "sweeps": sweeps,
        "nights": [] if is_undated else _best_night(results),
        "feats": feats,
    }


def _kind_figures(season: Season, games: list[Finished]) -> KindFigures:
    sums = []
    for member, own in results_in(season, games).items():
        places = [result.place for result in own]
        earned = sum(_units(result.points) for result in own)
        sums.append([member, earned, len(own), *map(places.count, (1, 2, 3))])
    scores = [
        (score, member, game)
        for game in games
        for score, member in zip(game.scores, game.players, strict=True)
        if score is not None
    ]
    extremes = [pick(scores, key=itemgetter(0)) for pick in (min, max) if scores]
    feats = [[score, member, game.pk, game.day.isoformat()] for score, member, game in extremes]
    return {"high_wins": games[0].high_wins, "sums": list(zip(*sums, strict=True)), "scores": feats}


def _best_night(results: Mapping[int, Sequence[Result]]) -> Rows:
    nights = [
        (-len(wins), day, wins[-1].number, member, wins[-1].game)
        for member, own in results.items()
        for day, night in groupby((r for r in own if r.place == 1), attrgetter("day"))
        if (wins := list(night))
    ]
    return [
        [-wins, member, game, day.isoformat()] for wins, day, _, member, game in sorted(nights)[:1]
    ]


def _sweeps(games: QuerySet[Game]) -> Mapping[int, Rows]:
    """By season. Only the sheets that have a 26 on them are read."""
    deals = Deal.objects.filter(sheet__game__in=games.filter(rules_key=Cors.key))
    likely = deals.alias(text=Cast("result", TextField())).filter(text__contains=str(ALL_POINTS))
    found = defaultdict(list)
    for state in states_of(with_players(Game.objects.filter(sheet__in=likely.values("sheet")))):
        game, day = state.game, state.game.timba.date.isoformat()
        for seat, count in _by_seat(deal.result["points"] for deal in state.counted).items():
            found[game.timba.season_id].append(
                [count, state.seats[seat - 1].member_id, game.pk, day]
            )
    return found


def _feats(games: QuerySet[Game]) -> Mapping[int, Rows]:
    """By season: the first best of each feat, and all of those that add up."""
    seats = Seat.objects.filter(game__in=games.exclude(sheet=None)).exclude(feats={})
    facts = (
        "game__timba__season",
        "game__rules_key",
        "feats",
        "member",
        "game",
        "game__timba__date",
    )
    done = defaultdict(list)
    for season, rules, feats, member, game, day in seats.order_by("number").values_list(*facts):
        for key, figure in feats.items():
            done[season, rules, key].append(Feat(figure, member, game, day.isoformat()))
    found = defaultdict[int, Rows](list)
    for (season, rules, key), own in done.items():
        own.sort(key=lambda feat: (-feat.figure, feat.day, feat.game))
        kept = own if SHEET_GAMES[rules].feats[key].adds_up else own[:1]
        found[season] += [[rules, key, *feat] for feat in kept]
    return found


def _by_seat(deals: Iterable[list[int | None]]) -> Counter[int]:
    return Counter(filter(None, map(sweeper, deals)))


def _units(points: Fraction) -> int:
    return points.numerator * UNITS // points.denominator
