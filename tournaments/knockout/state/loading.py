"""Reading the facts."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from django.db import connection
from django.db.models import F, Subquery

from tournaments.core.cache import Derived
from tournaments.core.reading import one_moment
from tournaments.formats.clock import Clock
from tournaments.formats.table import BY_ORDER, LOSER_ONLY, Scale
from tournaments.registration.models import Entry, Event
from tournaments.scoring.state import deals_on

from ..models import Departure, Pause, Ruling, Seat, Stage, Table, TieBreak
from .day import Day
from .stage import StageState
from .table import TableState

PlayersByTable = dict[int, dict[int, Entry]]  # By table, its players by entry id.

# All that the day asks of an entry. The rest would take as long again to read.
ENTRY_FIELDS = "event", "number", "name", "has_namesake", "state", "checked_in_at"

_days = Derived[Day]()


def load_day(event: Event) -> Day:
    entries = event.entries.order_by("number").only(*ENTRY_FIELDS).in_bulk()
    departures = _departures(event)
    seating: PlayersByTable = defaultdict(dict)
    for table_id, entry_id in Seat.objects.filter(stage__event=event).values_list("table", "entry"):
        seating[table_id][entry_id] = entries[entry_id]
    drawn = list(event.stages.all())
    stages = _stages(event, drawn, departures, sum(bool(each.published_at) for each in drawn))
    for state in _tables(event, [*Table.objects.filter(stage__event=event)], stages, seating):
        stages[state.table.stage_id].tables.append(state)
    played = list(stages.values())
    draft = played.pop() if played and played[-1].stage.published_at is None else None
    return Day(event, entries, departures, played, draft)


def current_day(event: Event) -> Day:
    """The day for pages to read. It is shared between requests, so nothing may change it."""

    def read(known: Day | None = None) -> Day:
        with one_moment(connection):
            now = Event.objects.get(pk=event.pk)
            if known and known.event.revision == now.revision:
                return _with_changed_tables(known, now)
            return load_day(now)

    return _days.at(event.pk, event.revisions, read, update=read)


def load_table(event: Event, table_id: int) -> TableState:
    """One published table, at a cost that does not grow with the field."""
    published = Table.objects.filter(stage__event=event, stage__published_at__isnull=False)
    latest = Subquery(event.stages.published().reverse().values("number")[:1])
    table = published.select_related("stage").annotate(latest=latest).get(pk=table_id)
    seats = Seat.objects.filter(table=table).select_related("entry")
    seating = {table.pk: {seat.entry_id: seat.entry for seat in seats}}
    stages = _stages(event, [table.stage], _departures(event), table.latest)
    return _tables(event, [table], stages, seating)[0]


def scale_of(event: Event) -> Scale:
    if event.scoring == Event.Scoring.CUSTOM:
        return {int(players): points for players, points in event.custom_points.items()}
    return LOSER_ONLY if event.scoring == Event.Scoring.LOSER else BY_ORDER


def _with_changed_tables(day: Day, event: Event) -> Day:
    sheets = [
        sheet for sheet, _ in event.table_revisions.items() - day.event.table_revisions.items()
    ]
    stages = {stage.stage.pk: stage for stage in day.stages}
    seating = {state.pk: state.players for stage in day.stages for state in stage.tables}
    for state in _tables(event, [*Table.objects.filter(sheet__in=sheets)], stages, seating):
        stage = stages[state.stage.pk]
        tables = [state if old.pk == state.pk else old for old in stage.tables]
        stages[state.stage.pk] = replace(stage, tables=tables)
    return replace(day, event=event, stages=list(stages.values()))


def _departures(event: Event) -> dict[int, Departure]:
    departures = Departure.objects.filter(entry__event=event, undone_at=None)
    return {departure.entry_id: departure for departure in departures}


def _stages(
    event: Event, stages: list[Stage], departures: dict[int, Departure], latest: int
) -> dict[int, StageState]:
    """By id, as yet with no tables. `latest` is the number of the last published stage."""
    pauses = list(Pause.objects.filter(stage__in=stages))
    rulings = Ruling.objects.filter(table__stage__in=stages, undone_at=None)
    rulings_by_stage = list(rulings.annotate(stage_id=F("table__stage")))
    states = {}
    for stage in stages:
        stage.event = event
        stops = tuple((p.began_at, p.ended_at) for p in pauses if p.stage_id == stage.pk)
        clock = Clock(timedelta(minutes=stage.minutes), stage.started_at, stops)
        own = [ruling for ruling in rulings_by_stage if ruling.stage_id == stage.pk]
        states[stage.pk] = StageState(
            stage, [], list(own), departures, clock, stage.number < latest
        )
    return states


def _tables(
    event: Event, tables: list[Table], stages: dict[int, StageState], seating: PlayersByTable
) -> list[TableState]:
    deals, scale = deals_on([table.sheet_id for table in tables]), scale_of(event)
    ties = TieBreak.objects.filter(table__in=[table.pk for table in tables], voided_at=None)
    tie_breaks = {tie.table_id: tie for tie in ties}
    states = []
    for table in tables:
        stage = stages[table.stage_id]
        table.stage = stage.stage
        states.append(
            TableState(
                entered=deals[table.sheet_id],
                stage=stage.stage,
                table=table,
                revision=event.revisions.of([table.sheet_id]),
                players=seating[table.pk],
                tie_break=tie_breaks.get(table.pk),
                departures=stage.departures,
                rulings=stage.rulings,
                scale=scale,
                stage_clock=stage.clock,
                is_superseded=stage.is_superseded,
            )
        )
    return states
