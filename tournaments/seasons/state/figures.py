"""Figures beside the standings: where points came from, rivalries, and Cors statistics."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Exists, OuterRef

from games.cors.rules import Cors, sweeper
from tournaments.core.names import alphabetical
from tournaments.formats.season_ranking import Result, total

from ..models import Game, Member, Person, Season, Seat, Timba
from .game import with_players
from .sheet import states_of
from .standings import Ranked, results_of


@dataclass(frozen=True)
class Earning:
    kind: str
    result: Result
    counts: bool


@dataclass(frozen=True)
class Rivalry:
    rival: Member | Person
    ahead: int
    level: int
    behind: int


@dataclass
class CorsFigures:
    deals: int = 0
    points: int = 0
    queens: int = 0
    sweeps: int = 0

    @property
    def points_a_deal(self) -> float:
        return self.points / self.deals


def earnings(season: Season, own: Sequence[Result], shown: Sequence[Result]) -> list[Earning]:
    """Some of a member's results, each with the name of its kind of game."""
    counted = {result.game for result in season.formula.counted(own)}
    games = Game.objects.filter(pk__in=[result.game for result in shown])
    kinds = dict(games.values_list("pk", "kind__name"))
    return [Earning(kinds[r.game], r, r.game in counted) for r in shown if r.game in kinds]


def rivalries(season: Season, member: Member, ranked: Ranked) -> list[Rivalry]:
    games = ((own.place, ranked.places[own.game]) for own in ranked.results.get(member.pk, []))
    return head_to_head(games, season.members.exclude(pk=member.pk))


def head_to_head(
    games: Iterable[tuple[int, Iterable[tuple[int, int]]]], others: Iterable[Member | Person]
) -> list[Rivalry]:
    """How often somebody finished ahead of, level with and behind each other player.

    Each game is their own place, and everybody's id with their place.
    """
    by_own_place: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for own, places in games:
        by_own_place[own] += places
    meetings: dict[int, Counter[int]] = defaultdict(Counter)
    for own, places in by_own_place.items():
        for (rival, place), times in Counter(places).items():
            meetings[rival][(own < place) - (own > place)] += times
    rivals = sorted((each for each in others if each.pk in meetings), key=alphabetical)
    rivals.sort(key=lambda rival: -meetings[rival.pk].total())
    return [Rivalry(r, meetings[r.pk][1], meetings[r.pk][0], meetings[r.pk][-1]) for r in rivals]


def evening(season: Season, timba: Timba) -> list[tuple[Member, Fraction]]:
    """The points that each player earned at one timba, most first."""
    results = results_of(season, timba=timba)
    players = sorted(season.members.filter(pk__in=results), key=alphabetical)
    earned = [(player, total(r.points for r in results[player.pk])) for player in players]
    return sorted(earned, key=lambda pair: -pair[1])


def cors_figures(season: Season, member: Member) -> CorsFigures:
    """From the deals that count in finished games, leaving out those in which the member rested."""
    figures = CorsFigures()
    games = Game.objects.filter(
        # Not a join, or the database would go through the games that have no sheet too.
        Exists(Seat.objects.filter(game=OuterRef("pk"), member=member)),
        sheet__competition=season,
        rules_key=Cors.key,
        state=Game.State.FINISHED,
    )
    for state in states_of(with_players(games)):
        seat = next(seat.number for seat in state.seats if seat.member == member)
        for deal in state.counted:
            if (points := deal.result["points"][seat - 1]) is not None:
                figures.deals += 1
                figures.points += points
                figures.queens += deal.result["queen"] == seat
                figures.sweeps += sweeper(deal.result["points"]) == seat
    return figures
