"""Drawing a stage as a draft, publishing it, and taking it back."""

import secrets

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.core.names import listing
from tournaments.formats import draw as lots
from tournaments.formats.plan import FEWEST_PLAYERS, StagePlan, plan_stage, table_counts
from tournaments.registration.models import Event

from ..models import Departure, Ruling, Seat, Stage, Table
from ..state import Day, StageState, load_day, shown
from . import seats
from .guards import (
    check_results_stand,
    day_in_play,
    shared_day,
    stage_of,
    update_status,
)
from .previews import previewed
from .rounds import open_round


@action(Role.ORGANISER)
def draw(event: Event, actor: Actor, tables: int | None = None, seed: str = "") -> Stage:
    """Draw the next stage for those who hold a place, replacing any draft."""
    day = day_in_play(event)
    actor.require_shown(shown.seating(day))
    check_results_stand(event, actor)
    plan = _plan(day, tables)
    previous = day.current
    contenders = [
        previous.contender(e) if previous else lots.Contender(e.number) for e in day.field
    ]
    if day.draft:
        seats.delete_stage(day.draft.stage)
    stage = event.stages.create(
        number=len(day.stages) + 1,
        format_key=plan.format.key,
        advance=plan.advance_per_table,
        seed=seed or secrets.token_hex(4),
        drawn_from={"tables": len(plan.tables), "contenders": contenders},
        minutes=event.stage_minutes,
    )
    _seat(day, stage, lots.draw(contenders, len(plan.tables), stage.seed))
    code = "stage.redrawn" if day.draft else "stage.drawn"
    log(event, actor, code, seed=stage.seed, **stage_of(stage))
    return stage


@action(Role.ORGANISER)
def repair_draft(event: Event, actor: Actor) -> None:
    """Fit the draft to those who have come or gone since, moving as few as possible."""
    day = day_in_play(event)
    draft = _draft(day)
    actor.require_shown(shown.repair(day))
    seating = repaired_seating(day, draft)
    plan = _plan(day, len(seating))
    draft.stage.format_key, draft.stage.advance = plan.format.key, plan.advance_per_table
    draft.stage.save()
    seats.delete_tables(draft.stage)
    _seat(day, draft.stage, seating)
    log(event, actor, "stage.repaired", **stage_of(draft.stage))


def repaired_seating(day: Day, draft: StageState) -> list[list[int]]:
    counts = table_counts(len(day.field))
    tables = min(counts, key=lambda count: abs(count - len(draft.tables)))
    return lots.repair(draft.seating, [entry.number for entry in day.field], tables)


@action(Role.ORGANISER)
def publish(event: Event, actor: Actor, stage_id: int) -> None:
    day = shared_day(event)
    draft = _draft(day)
    stage = draft.stage
    if stage.pk != stage_id:
        raise Refusal("draft-replaced", _("Someone has drawn again. Look at the new draft first."))
    actor.require_shown(shown.seating(day))
    # What was sent to these tables while they were taken back needs them published first.
    check_results_stand(event, actor, *(table.pk for table in draft.tables))
    _plan(day, None)
    if day.draft_is_stale:
        message = _("Players have come or gone since the draw. Repair the draft first.")
        raise Refusal("draft-stale", message)
    event.stages.filter(pk=stage_id).update(published_at=timezone.now())
    update_status(event)
    log(event, actor, "stage.published", **stage_of(stage))
    open_round(event, actor, stage)


@action(Role.ORGANISER)
def discard_draft(event: Event, actor: Actor) -> None:
    day = day_in_play(event)
    stage = _draft(day).stage
    actor.require_shown(shown.seating(day))
    seats.delete_stage(stage)
    log(event, actor, "stage.discarded", **stage_of(stage))


@action(Role.ORGANISER)
def take_back(event: Event, actor: Actor, number: int, consent: Consent | None = None) -> None:
    """Turn the latest stage into a draft again."""
    day = shared_day(event)
    if day.current is None or day.current.stage.number != number:
        raise Refusal("not-latest", _("Only the latest published stage can be taken back."))
    tables = day.hall_tables(day.current)
    if played := listing(each.table for each in tables if each.deals or each.disputes):
        message = _("The stage cannot be taken back, since deals are recorded: %(tables)s.")
        raise Refusal("has-deals", message % {"tables": played})
    stage = day.current.stage
    notes = [
        _("%(stage)s becomes a draft again, and players no longer see their seats.")
        % {"stage": stage}
    ]
    if stage.started_at and stage.format.is_timed:
        notes.append(_("Its clock is set back to the start."))
    if day.cup.round:
        notes.append(_("The consolation round beside it is taken back too."))
    if day.draft:
        notes.append(_("The draft of the stage after it is discarded."))
    with previewed(day, actor, consent, notes, undoes=stage.published_at):
        if day.draft:
            seats.delete_stage(day.draft.stage)
        with_round = event.stages.filter(Q(pk=stage.pk) | Q(beside=stage))
        with_round.update(published_at=None, started_at=None)
        stage.pauses.all().delete()
        rows = Table.objects.filter(stage__in=with_round)
        rows.update(confirmed_at=None, finished_at=None, extra_seconds=0)
        Seat.objects.filter(stage__in=with_round).update(left="")
        Ruling.objects.filter(table__stage=stage).update(undone_at=timezone.now())
        later = Departure.objects.filter(entry__event=event, stage_number__gt=number)
        later.update(stage_number=number)
        update_status(event)
        if day.kept_tables:
            seats.renumber_draft(load_day(event))
        log(event, actor, "stage.taken-back", **stage_of(stage))


def _draft(day: Day) -> StageState:
    if day.draft is None:
        raise Refusal("no-draft", _("There is no draft. It may have been published already."))
    return day.draft


def _plan(day: Day, tables: int | None) -> StagePlan:
    """The next stage's plan, if that stage may be drawn now."""
    if day.current and day.current.stage.format.is_last:
        raise Refusal("after-final", _("The final is the last stage."))
    if day.open_tables:
        names = listing(
            (_("%(table)s (tied)") % {"table": state.table}) if state.tied else state.table
            for state in day.open_tables
        )
        message = _("These tables are not confirmed yet: %(tables)s.")
        raise Refusal("tables-open", message % {"tables": names})
    # Departures can leave one player, who then wins a final of one.
    if len(day.field) < (1 if day.current else FEWEST_PLAYERS):
        raise Refusal("too-few-players", _("A draw needs at least two players who are checked in."))
    counts = table_counts(len(day.field))
    if tables is not None and tables not in counts:
        message = _("Tables seat four to six, so their number must be from %(least)s to %(most)s.")
        facts = {"least": counts[0], "most": counts[-1]}
        raise Refusal("table-count", message % facts, field="tables")
    return plan_stage(len(day.field), tables)


def _seat(day: Day, stage: Stage, seating: list[list[int]]) -> None:
    seats.add_tables(day, stage, seating, seats.stage_numbers(day, seating))
