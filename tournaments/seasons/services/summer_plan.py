"""Planning a summer tournament: its playing time, and its games in order."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.rules import Settings
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.formats.summer import hours_and_minutes

from ..models import GameKind, PlannedGame, Programme, Season
from ..state.summer import MOST_GAMES, Day, day_of
from .checks import check_open, check_players, checked_scale, refusing_the_impossible, stale


def not_one_day() -> Refusal:
    message = _("A summer tournament lasts one day. Give the season the same first and last day.")
    return Refusal("not-one-day", message)


def planned_day(season: Season) -> tuple[Day, Programme]:
    """A tournament that is about to be changed."""
    check_open(season)
    day = day_of(season)
    if not day or not day.programme:
        raise Refusal("no-plan", _("Set the tournament's playing time first."))
    return day, day.programme


@action(Role.ORGANISER)
def set_times(
    season: Season, actor: Actor, budget: timedelta, last_start: timedelta | None = None
) -> None:
    """The first time, this makes a season of one day a summer tournament."""
    check_open(season)
    day = day_of(season)
    if not day and not season.is_one_day:
        raise not_one_day()
    if last_start and last_start > budget:
        message = _("The last game must begin within the playing time.")
        raise Refusal("last-start", message, field="last_start")
    timba = day.timba if day else season.timbes.create(date=season.first_day or season.today)
    times = {"budget": budget, "last_start": last_start}
    Programme.objects.update_or_create(timba=timba, defaults=times)
    facts = {"budget": hours_and_minutes(budget), "last": hours_and_minutes(last_start or budget)}
    log(season, actor, "summer.times-set", **facts)


@action(Role.ORGANISER)
def plan_games(
    season: Season,
    actor: Actor,
    kind: GameKind,
    count: int = 1,
    scale: str = "",
    settings: Settings | None = None,
) -> None:
    """Add them at the end."""
    day, programme = planned_day(season)
    first, rules = day.first_free_number, kind.rules.set_to(settings or {})
    if first + count - 1 > MOST_GAMES:
        message = _("A tournament can plan %(limit)s games at most.")
        raise Refusal("too-many-games", message % {"limit": MOST_GAMES})
    players = scale.count("/") + 1
    if day.fits_a_table:  # Otherwise the players are not known yet, and each game checks later.
        players = len(day.players)
        check_players(season, day.players, rules.players[0], rules.players[-1])
        with refusing_the_impossible():
            rules.check_table(players)
    scale = checked_scale(scale, players) if scale else ""
    for number in range(first, first + count):
        programme.planned.create(number=number, kind=kind, scale=scale, settings=settings or {})
    log(season, actor, "summer.planned", kind=kind, count=count)


@action(Role.ORGANISER)
def drop_planned(season: Season, actor: Actor, planned_id: int) -> None:
    """The games after it move up, unless a later one has been played."""
    day, at = _find(season, planned_id)
    dropped, *later = day.to_come[at:]
    log(season, actor, "summer.dropped", game=dropped)
    dropped.delete()
    if all(game.number < dropped.number for game in day.games):
        for number, planned in enumerate(later, dropped.number):
            _renumber(planned, number)


@action(Role.ORGANISER)
def play_earlier(season: Season, actor: Actor, planned_id: int) -> None:
    """Change places with the game before it."""
    day, at = _find(season, planned_id)
    if not at:
        raise stale()
    before, moved = day.to_come[at - 1 : at + 1]
    actor.require_shown(moved.number)
    number = before.number
    _renumber(before, moved.number)
    _renumber(moved, number)
    log(season, actor, "summer.moved", game=moved)


def _find(season: Season, planned_id: int) -> tuple[Day, int]:
    day, _programme = planned_day(season)
    ids = [each.pk for each in day.to_come]
    if planned_id not in ids:
        raise stale()
    return day, ids.index(planned_id)


def _renumber(planned: PlannedGame, number: int) -> None:
    planned.number = number
    planned.save(update_fields=["number"])
