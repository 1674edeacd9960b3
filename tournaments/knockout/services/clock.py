"""Running a stage's clock. It advises the tables, and refuses nothing."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.registration.models import Event

from ..models import Stage
from ..state import shown
from .guards import open_table, place_of

EXTRA_MINUTES = 5


@action(Role.ORGANISER)
def start(event: Event, actor: Actor, number: int) -> None:
    """Begin a stage's play. One that is not timed has no clock to show for it."""
    stage = event.stages.published().get(number=number)
    if stage.started_at:
        raise Refusal("clock-started", _("The clock has been started already."))
    actor.require_shown(shown.clock(stage))
    stage.started_at, stage.minutes = timezone.now(), event.stage_minutes
    stage.save()
    log(event, actor, "clock.started" if stage.format.is_timed else "final.started", stage=number)


@action(Role.ORGANISER)
def pause(event: Event, actor: Actor, number: int) -> None:
    stage = _timed(event, number)
    if not stage.started_at or stage.pauses.filter(ended_at=None).exists():
        raise Refusal("clock-standing", _("The clock is not running."))
    actor.require_shown(shown.clock(stage))
    stage.pauses.create(began_at=timezone.now())
    log(event, actor, "clock.paused", stage=number)


@action(Role.ORGANISER)
def resume(event: Event, actor: Actor, number: int) -> None:
    stage = _timed(event, number)
    actor.require_shown(shown.clock(stage))
    if not stage.pauses.filter(ended_at=None).update(ended_at=timezone.now()):
        raise Refusal("clock-not-paused", _("The clock is not paused."))
    log(event, actor, "clock.resumed", stage=number)


@action(Role.REFEREE)
def extend(event: Event, actor: Actor, table_id: int, minutes: int = EXTRA_MINUTES) -> None:
    """Give one table more time: from now, if its time is up already."""
    state = open_table(event, actor, table_id)
    if not state.format.is_timed:
        raise _untimed()
    actor.require_shown(state.table.extra_seconds)
    overrun = max(timedelta(), -state.clock.left(timezone.now()))
    state.table.extra_seconds += minutes * 60 + round(overrun.total_seconds())
    state.table.save()
    log(event, actor, "table.extended", minutes=minutes, **place_of(state))


def _timed(event: Event, number: int) -> Stage:
    """The final has a clock only for the cup's round beside it."""
    stage = event.stages.published().get(number=number)
    if not (stage.format.is_timed or event.stages.filter(beside=stage).exists()):
        raise _untimed()
    return stage


def _untimed() -> Refusal:
    return Refusal("final-untimed", _("The final has no time limit."))
