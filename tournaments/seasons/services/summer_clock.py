"""The clock of a summer tournament. It counts playing time, and stops for meals."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.formats.summer import Span, hours_and_minutes, playing_time

from ..models import Pause, Programme, Season, Timba
from ..state.summer import Clock, day_of
from .checks import stale
from .summer_plan import planned_day

MOST_PAUSES = 20


@step
def begin_play(season: Season, actor: Actor, timba: Timba) -> None:
    """A game that begins starts the clock, or ends its pause. None begins after the last moment."""
    day = day_of(season, timba)
    if not day or not day.programme or not day.is_on:
        return
    if not (clock := day.clock):
        _start(season, actor, day.programme, day.now)
    elif clock.is_too_late:
        message = _(
            "No game begins after %(last)s of play, and the clock shows %(played)s. "
            "If a pause is missing, correct the clock. An organiser can allow more time."
        )
        times = {"last": clock.last_start, "played": clock.played}
        raise Refusal("too-late", message % {k: hours_and_minutes(v) for k, v in times.items()})
    elif clock.pause:
        _end(season, actor, clock.pause, day.now)


@action(Role.SCORER)
def start_clock(season: Season, actor: Actor) -> None:
    day, programme = planned_day(season)
    if not day.is_on or day.clock:
        raise stale()
    _start(season, actor, programme, day.now)


@action(Role.SCORER)
def pause(season: Season, actor: Actor) -> None:
    clock = _clock(season)
    if clock.pause:
        raise Refusal("already-done", _("This has been done already."))
    _check_room(len(clock.pauses) + 1)
    clock.programme.pauses.create(began_at=clock.now)
    log(season, actor, "summer.paused")


@action(Role.SCORER)
def go_on(season: Season, actor: Actor, pause_id: int) -> None:
    clock = _clock(season)
    if not clock.pause or clock.pause.pk != pause_id:
        raise stale()
    _end(season, actor, clock.pause, clock.now)


@action(Role.SCORER)
def correct_clock(
    season: Season, actor: Actor, started_at: datetime, pauses: Sequence[Span]
) -> None:
    """Say when play really began, and when it really paused."""
    clock = _clock(season)
    _check_room(len(pauses))
    if max([started_at, *(ended or began for began, ended in pauses)]) > clock.now:
        raise Refusal("time-ahead", _("One of these times has not come yet."))
    if any(began < started_at for began, _ended in pauses):
        raise Refusal("pause-too-early", _("A pause cannot begin before play has begun."))
    if any(ended and ended < began for began, ended in pauses):
        raise Refusal("times-reversed", _("A pause cannot end before it has begun."))
    if any(not ended and began < max(each for each, _end in pauses) for began, ended in pauses):
        raise Refusal("pause-open", _("Only the last pause can be left without an end."))
    programme, played = clock.programme, playing_time(started_at, pauses, clock.now)
    programme.started_at = started_at
    programme.save()
    programme.pauses.all().delete()
    for began_at, ended_at in dict.fromkeys(pauses):
        programme.pauses.create(began_at=began_at, ended_at=ended_at)
    times = {"old": hours_and_minutes(clock.played), "new": hours_and_minutes(played)}
    log(season, actor, "summer.clock-corrected", **times)


def _clock(season: Season) -> Clock:
    day, _programme = planned_day(season)
    if not day.clock:
        raise not_running()
    return day.clock


def not_running() -> Refusal:
    return Refusal("no-clock", _("The tournament's clock is not running."))


def _start(season: Season, actor: Actor, programme: Programme, now: datetime) -> None:
    programme.started_at = now
    programme.save()
    log(season, actor, "summer.started")


def _end(season: Season, actor: Actor, pause: Pause, now: datetime) -> None:
    pause.ended_at = now
    pause.save()
    log(season, actor, "summer.resumed")


def _check_room(pauses: int) -> None:
    if pauses > MOST_PAUSES:
        message = _("A tournament can have %(limit)s pauses at most.")
        raise Refusal("too-many-pauses", message % {"limit": MOST_PAUSES})
