"""Reading the facts."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import F, Subquery

from tournaments.core.cache import Derived
from tournaments.core.reading import one_moment
from tournaments.formats.clock import Clock
from tournaments.formats.table import BY_ORDER, LOSER_ONLY, Scale
from tournaments.registration.models import Entry, Event
from tournaments.scoring.state import deals_on

from ..models import CupPlayer, Departure, KeptTable, Pause, Ruling, Seat, Stage, Table, TieBreak
from .day import Day
from .round import CupTableState, RoundState
from .stage import StageState
from .table import TableState


class Seated(NamedTuple):
    """Who sits at one table."""

    players: dict[int, Entry]  # By entry id.
    left: dict[int, str]  # Those who have left a cup table, and why.


# All that the day asks of an entry and of a deal. The rest would take as long again to read.
ENTRY_FIELDS = "event", "number", "name", "has_namesake", "state", "checked_in_at"
DEAL_FIELDS = "sheet", "number", "penalty", "state", "result", "record"

_days = Derived[Day]()


def load_day(event: Event) -> Day:
    entries = event.entries.order_by("number").only(*ENTRY_FIELDS).in_bulk()
    departures = _departures(event)
    seating: dict[int, Seated] = defaultdict(lambda: Seated({}, {}))
    seats = Seat.objects.filter(stage__event=event).values_list("table", "entry", "left")
    for table_id, entry_id, left in seats:
        seating[table_id].players[entry_id] = entries[entry_id]
        if left:
            seating[table_id].left[entry_id] = left
    drawn = list(event.stages.select_related("beside"))
    latest = sum(bool(each.published_at) for each in drawn if not each.beside)
    stages = _stages(event, drawn, departures, latest)
    tables = list(Table.objects.filter(stage__event=event))
    for state in _tables(event, tables, stages, seating, *DEAL_FIELDS):
        stages[state.table.stage_id].tables.append(state)
    played = [each for each in stages.values() if not each.stage.beside]
    draft = played.pop() if played and played[-1].stage.published_at is None else None
    rounds = [each for each in stages.values() if each.stage.beside and each.stage.published_at]
    kept = KeptTable.objects.filter(entry__event=event).values_list("entry", "number")
    return Day(event, entries, departures, played, draft, rounds, cup_wishes(event), dict(kept))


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
    table = published.select_related("stage__beside").annotate(latest=latest).get(pk=table_id)
    seats = Seat.objects.filter(table=table).select_related("entry")
    left = {seat.entry_id: seat.left for seat in seats if seat.left}
    seating = {table.pk: Seated({seat.entry_id: seat.entry for seat in seats}, left)}
    stages = _stages(event, [table.stage], _departures(event), table.latest)
    return _tables(event, [table], stages, seating)[0]


def cup_wishes(event: Event) -> dict[int, int]:
    return dict(CupPlayer.objects.filter(entry__event=event).values_list("entry", "after_stage"))


def scale_of(event: Event) -> Scale:
    if event.scoring == Event.Scoring.CUSTOM:
        return {int(players): points for players, points in event.custom_points.items()}
    return LOSER_ONLY if event.scoring == Event.Scoring.LOSER else BY_ORDER


def _with_changed_tables(day: Day, event: Event) -> Day:
    sheets = [
        sheet for sheet, _ in event.table_revisions.items() - day.event.table_revisions.items()
    ]
    stages = {stage.stage.pk: stage for stage in [*day.stages, *day.rounds]}
    seating = {t.pk: Seated(t.players, t.left) for stage in stages.values() for t in stage.tables}
    changed = list(Table.objects.filter(sheet__in=sheets, stage__in=stages))
    for state in _tables(event, changed, stages, seating, *DEAL_FIELDS):
        stage = stages[state.stage.pk]
        tables = [state if old.pk == state.pk else old for old in stage.tables]
        stages[state.stage.pk] = replace(stage, tables=tables)
    played, rounds = ([stages[s.stage.pk] for s in some] for some in (day.stages, day.rounds))
    return replace(day, event=event, stages=played, rounds=rounds, cup_wishes=cup_wishes(event))


def _departures(event: Event) -> dict[int, Departure]:
    departures = Departure.objects.filter(entry__event=event, undone_at=None)
    return {departure.entry_id: departure for departure in departures}


def _stages(
    event: Event, stages: list[Stage], departures: dict[int, Departure], latest: int
) -> dict[int, StageState]:
    """By id, as yet with no tables. `latest` is the number of the last published stage."""
    pauses = list(Pause.objects.filter(stage__in=[stage.main for stage in stages]))
    rulings = Ruling.objects.filter(table__stage__in=stages, undone_at=None)
    rulings_by_stage = list(rulings.annotate(stage_id=F("table__stage")))
    states = {}
    for stage in stages:
        main = stage.main
        stage.event, stage.minutes, stage.started_at = event, main.minutes, main.started_at
        stops = tuple((p.began_at, p.ended_at) for p in pauses if p.stage_id == main.pk)
        clock = Clock(timedelta(minutes=stage.minutes), stage.started_at, stops)
        own = [ruling for ruling in rulings_by_stage if ruling.stage_id == stage.pk]
        kind = RoundState if stage.format.is_cup else StageState
        states[stage.pk] = kind(stage, [], list(own), departures, clock, main.number < latest)
    return states


def _tables(
    event: Event,
    tables: list[Table],
    stages: dict[int, StageState],
    seating: dict[int, Seated],
    *deal_fields: str,
) -> list[TableState]:
    deals, scale = deals_on([table.sheet_id for table in tables], *deal_fields), scale_of(event)
    ties = TieBreak.objects.filter(table__in=[table.pk for table in tables], voided_at=None)
    tie_breaks = {tie.table_id: tie for tie in ties}
    names = list(event.table_names.all())
    states = []
    for table in tables:
        stage = stages[table.stage_id]
        table.stage = stage.stage
        kind = CupTableState if stage.stage.format.is_cup else TableState
        states.append(
            kind(
                entered=deals[table.sheet_id],
                stage=stage.stage,
                table=table,
                revision=event.revisions.of([table.sheet_id]),
                players=seating[table.pk].players,
                left=seating[table.pk].left,
                location=", ".join(each.name for each in names if table.number in each),
                tie_break=tie_breaks.get(table.pk),
                departures=stage.departures,
                rulings=stage.rulings,
                scale=scale,
                stage_clock=stage.clock,
                is_superseded=stage.is_superseded,
            )
        )
    return states
