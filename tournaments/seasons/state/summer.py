"""A summer tournament as it stands: its table, its clock, and what is played next."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import chain, islice, repeat
from typing import NamedTuple

from django.db.models import Max, Q
from django.utils import timezone

from games.rules import Settings
from tournaments.core.names import alphabetical
from tournaments.formats import summer
from tournaments.formats.season_points import MAX_PLAYERS, MIN_PLAYERS
from tournaments.formats.season_ranking import Result
from tournaments.scoring.models import Deal

from ..models import Game, GameKind, Member, Pause, PlannedGame, Programme, Season, Timba
from .game import games_of
from .standings import Standing, rank, results_of

MOST_GAMES = 99
# A game that seems shorter was typed in afterwards, and says nothing of how long one takes.
SHORTEST_GAME = timedelta(minutes=2)


class Proposal(NamedTuple):
    """The next game, with its players in their seats."""

    number: int
    kind: GameKind
    players: tuple[Member, ...]
    scale: str
    settings: Settings
    is_planned: bool


class Row(NamedTuple):
    member: Member
    results: list[Result | None]  # One for each column.
    standing: Standing | None


@dataclass
class Clock:
    programme: Programme
    started_at: datetime
    pauses: list[Pause]
    now: datetime

    def at(self, moment: datetime) -> timedelta:
        spans = [(each.began_at, each.ended_at) for each in self.pauses]
        return summer.playing_time(self.started_at, spans, moment)

    @property
    def played(self) -> timedelta:
        return self.at(self.now)

    @property
    def pause(self) -> Pause | None:
        return next((each for each in self.pauses if each.ended_at is None), None)

    @property
    def last_start(self) -> timedelta:
        last_start: timedelta = self.programme.last_start or self.programme.budget
        return last_start

    @property
    def is_too_late(self) -> bool:
        return self.played > self.last_start


@dataclass
class Day:
    """With no programme, such as one from imported results, it has only its table."""

    season: Season
    timba: Timba
    programme: Programme | None
    now: datetime

    @cached_property
    def games(self) -> list[Game]:
        return [game for game in self._all_games if game.state != Game.State.VOID]

    @cached_property
    def _all_games(self) -> list[Game]:
        """A game on the pad that was struck out has taken its time too."""
        games = games_of(self.season).filter(timba=self.timba)
        games = games.exclude(state=Game.State.VOID, sheet=None)
        counting = Q(sheet__deals__state=Deal.State.COUNTS)
        return list(games.annotate(last_deal_at=Max("sheet__deals__played_at", filter=counting)))

    @cached_property
    def under_way(self) -> Game | None:
        return next((game for game in self.games if game.state == Game.State.PLAYING), None)

    @cached_property
    def to_come(self) -> list[PlannedGame]:
        planned = self.programme.planned.select_related("kind") if self.programme else []
        taken = {game.number for game in self.games}
        return [each for each in planned if each.number not in taken]

    @cached_property
    def players(self) -> list[Member]:
        """Those who came or, until anybody has, all who play."""
        came = self.timba.present.order_by("pk")
        return list(came or self.season.members.filter(is_active=True).order_by("pk"))

    @property
    def fits_a_table(self) -> bool:
        return MIN_PLAYERS <= len(self.players) <= MAX_PLAYERS

    # The table

    @cached_property
    def columns(self) -> list[Game | PlannedGame]:
        to_come = [] if self.season.is_closed else self.to_come
        both: list[Game | PlannedGame] = [*self.games, *to_come]
        return sorted(both, key=lambda each: each.number)

    @property
    def has_several_kinds(self) -> bool:
        return len({each.kind_id for each in self.columns}) > 1

    @cached_property
    def rows(self) -> list[Row]:
        results = results_of(self.season, timba=self.timba)
        ranked = {each.member: each for each in rank(self.season, results)}
        waiting = self.players if self.programme and self.fits_a_table else []
        rows = []
        for member in dict.fromkeys([*ranked, *sorted(waiting, key=alphabetical)]):
            own = {result.number: result for result in results.get(member.pk, [])}
            rows.append(Row(member, [own.get(c.number) for c in self.columns], ranked.get(member)))
        return rows

    # The next game

    def proposal(self, number: int) -> Proposal:
        """The planned game of that number, or else one more like the latest."""
        planned = next((each for each in self.to_come if each.number == number), None)
        used = ([seat.member for seat in game.seats.all()] for game in self.games)
        players = summer.next_seating(self.players, used) if self.fits_a_table else ()
        if like := planned or next(reversed(self.games), None):
            return Proposal(number, like.kind, players, like.scale, like.settings, bool(planned))
        return Proposal(number, self.season.kinds.all()[0], players, "", {}, is_planned=False)

    @cached_property
    def next_game(self) -> Proposal:
        return self.proposal(self.to_come[0].number if self.to_come else self.first_free_number)

    @property
    def first_free_number(self) -> int:
        return max((each.number for each in self.columns), default=0) + 1

    # The clock

    @property
    def is_on(self) -> bool:
        is_the_day = self.timba.date in (self.season.today, self.season.tonight)
        return bool(self.programme) and is_the_day and not self.season.is_closed

    @cached_property
    def clock(self) -> Clock | None:
        """Only on the day, once it has been started."""
        programme = self.programme
        if not (programme and programme.started_at and self.is_on):
            return None
        return Clock(programme, programme.started_at, list(programme.pauses.all()), self.now)

    @cached_property
    def lengths(self) -> dict[int, list[timedelta]]:
        """By kind, each finished game's playing time since the one before it ended."""
        if not (clock := self.clock):
            return {}
        lengths, since = defaultdict(list), timedelta()
        for ended, game in sorted(self._ends(clock), key=lambda pair: pair[0]):
            if game.state == Game.State.FINISHED and ended - since >= SHORTEST_GAME:
                lengths[game.kind_id].append(ended - since)
            since = ended
        return dict(lengths)

    @property
    def usual_length(self) -> timedelta | None:
        return _mean([*chain(*self.lengths.values())])

    @cached_property
    def more_that_fit(self) -> int | None:
        """After any game under way. None until a game has shown how long one takes."""
        if not (clock := self.clock) or not (usual := self.usual_length):
            return None

        def length(game: Game | PlannedGame) -> timedelta:
            return _mean(self.lengths.get(game.kind_id, [])) or usual

        free_at = clock.played
        if self.under_way:
            since = max(ended for ended, _ in self._ends(clock))
            free_at = max(free_at, since + length(self.under_way))
        lengths = islice(chain(map(length, self.to_come), repeat(usual)), MOST_GAMES)
        return summer.games_that_fit(free_at, clock.last_start, lengths)

    def _ends(self, clock: Clock) -> Iterable[tuple[timedelta, Game]]:
        for game in self._all_games:
            ended_at = getattr(game, "last_deal_at", None) or game.entered_at
            if ended_at and game.state != Game.State.PLAYING:
                yield clock.at(ended_at), game


def day_of(season: Season, timba: Timba | None = None) -> Day | None:
    """The season's summer tournament, if it has one and, given a timba, if that is its day."""
    timbes = season.timbes.select_related("programme")
    timbes = timbes if season.is_one_day else timbes.exclude(programme=None)
    found = (timbes.filter(pk=timba.pk) if timba else timbes).first()
    return Day(season, found, getattr(found, "programme", None), timezone.now()) if found else None


def _mean(lengths: list[timedelta]) -> timedelta | None:
    return sum(lengths, timedelta()) / len(lengths) if lengths else None
