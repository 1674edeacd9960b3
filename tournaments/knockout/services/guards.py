"""Checks and small steps that several services share."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, confine_to, step
from tournaments.registration.models import Entry, Event
from tournaments.scoring.models import Deal
from tournaments.scoring.services.keeping import check_nothing_waits

from ..models import Ruling, Stage, Table
from ..state import Day, TableState, current_day, load_day, load_table


def day_in_play(event: Event) -> Day:
    refuse_if_cancelled(event)
    return load_day(event)


def shared_day(event: Event) -> Day:
    """The pages' copy, for an action that the hall waits for. Nothing may change it."""
    refuse_if_cancelled(event)
    return replace(current_day(event), event=event)


def table_in_play(event: Event, actor: Actor, table_id: int) -> TableState:
    state = load_table(event, table_id)
    check_in_play(event, actor, state)
    return state


def check_in_play(event: Event, actor: Actor, state: TableState) -> None:
    refuse_if_cancelled(event)
    if not actor.is_organiser and state.is_organisers:
        message = _(
            "The next stage is already seated, so only the organiser can change this table."
        )
        raise Refusal("organiser-only", message)


def open_table(event: Event, actor: Actor, table_id: int) -> TableState:
    state = table_in_play(event, actor, table_id)
    check_open(state)
    confine(state)
    return state


def check_open(state: TableState) -> None:
    if state.is_confirmed:
        message = _("%(table)s is confirmed and closed. Reopen it first.")
        raise Refusal("table-closed", message % {"table": state.table})


def confine(state: TableState) -> None:
    """What is done at an open table shows nowhere else, but for a stage's first deal."""
    if state.is_confirmed or state.table.finished_at:  # A reopened table's deals move the break.
        return
    deals = Deal.objects.filter(sheet__table__stage=state.stage, state=Deal.State.COUNTS)
    if state.stage.started_at or state.deals or deals.exists():
        confine_to(state.sheet_id)


def check_results_stand(event: Event, actor: Actor, *but_for_tables: int) -> None:
    """Refuse while a deal waits for a ruling. Ours: the cup's never hold up the tournament."""
    cup_tables = Table.objects.filter(stage__event=event, stage__beside__isnull=False)
    former = event.former_cup_tables.values_list("table_id", flat=True)
    exempt = [*but_for_tables, *cup_tables.values_list("pk", flat=True), *former]
    check_nothing_waits(event, actor, *exempt)


def check_room(count: int, most: int) -> None:
    if count >= most:
        raise Refusal(
            "list-full", _("This list is full. It holds %(count)s lines.") % {"count": most}
        )


def player_numbered(day: Day, number: int) -> Entry:
    if number not in day.by_number:
        message = _("No player has the number %(number)s.")
        raise Refusal("unknown-player", message % {"number": number})
    return day.by_number[number]


def stage_of(stage: Stage) -> dict[str, object]:
    """The facts with which the log names a stage."""
    return {"stage": stage.number, "format": stage.format_key}


def place_of(state: TableState) -> dict[str, object]:
    return {**stage_of(state.stage), "table": state.table.number}


@step
def unconfirm(event: Event, state: TableState) -> None:
    finished = {"finished_at": state.finished_at, "finished_after": len(state.deals)}
    Table.objects.filter(pk=state.pk).update(confirmed_at=None, **finished)
    forget_rulings(state.table)
    update_status(event)


def forget_rulings(table: Table) -> None:
    """A ruling on one result does not carry over to another."""
    on_results = table.rulings.filter(
        kind__in=[Ruling.Kind.KEPT, Ruling.Kind.BARRED], undone_at=None
    )
    on_results.update(undone_at=timezone.now())


@step
def update_status(event: Event) -> None:
    latest = event.stages.published().last()
    if latest is None:
        event.status = Event.Status.COMING
    elif latest.format.is_last and not latest.tables.filter(confirmed_at=None).exists():
        event.status = Event.Status.FINISHED
    else:
        event.status = Event.Status.RUNNING
    event.save(update_fields=["status"])


def refuse_if_cancelled(event: Event) -> None:
    if event.status == Event.Status.CANCELLED:
        raise Refusal("cancelled", _("This event is cancelled."))
