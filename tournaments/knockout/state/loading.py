"""Reading the facts."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import TypedDict

from django.db import transaction
from django.db.models import Count, F

from tournaments.formats.clock import Clock
from tournaments.formats.table import BY_ORDER, LOSER_ONLY, Scale
from tournaments.registration.models import Entry, Event
from tournaments.scoring.models import Deal
from tournaments.scoring.state import deals_on

from ..models import Departure, Pause, Ruling, Seat, Stage, Table, TieBreak
from .day import Day
from .stage import StageState
from .table import TableState


class Results(TypedDict):
    entered: list[Deal]
    tie_break: TieBreak | None


def load_day(event: Event) -> Day:
    entries = event.entries.order_by("number").in_bulk()
    departures = _departures(event)
    players: dict[int, dict[int, Entry]] = defaultdict(dict)
    for table_id, entry_id in Seat.objects.filter(stage__event=event).values_list("table", "entry"):
        players[table_id][entry_id] = entries[entry_id]
    tables = list(Table.objects.filter(stage__event=event))
    stages = _stages(event, list(event.stages.all()), tables, players, departures)
    draft = stages.pop() if stages and stages[-1].stage.published_at is None else None
    return Day(event, entries, departures, stages, draft)


def current_day(event: Event) -> Day:
    """The day for pages to read, shared between requests until the event changes."""
    return _day_at(event.version, event)


@lru_cache(maxsize=4)
def _day_at(version: str, event: Event) -> Day:
    newest = _newest_day(event.era)
    day = (_with_new_deals(event, newest[0]) if newest else None) or _whole_day(event)
    newest[:] = [day]
    return day


@lru_cache(maxsize=4)
def _newest_day(era: str) -> list[Day]:
    """Room for one day."""
    return []


def _with_new_deals(event: Event, day: Day) -> Day | None:
    """Within an era only deals are added, so only their tables are read again."""
    standing = [Deal.State.COUNTS, Deal.State.DISPUTED]
    entered = Deal.objects.filter(sheet__competition=event, state__in=standing)
    counts = dict(entered.order_by().values_list("sheet__table").annotate(Count("pk")))
    known = (state for stage in day.stages for state in stage.tables)
    changed = {s.table for s in known if s.deals_entered != counts.get(s.table.pk, 0)}
    results = _results(changed)
    if not Event.objects.filter(pk=event.pk, version__startswith=event.era).exists():
        return None

    def renewed(state: TableState) -> TableState:
        return replace(state, **results(state.table)) if state.table in changed else state

    stages = [replace(stage, tables=list(map(renewed, stage.tables))) for stage in day.stages]
    return replace(day, event=event, stages=stages)


def _whole_day(event: Event) -> Day:
    version = event.version
    # Readers hold no lock, so a write between two queries could show half of itself.
    for _attempt in range(2):
        with suppress(KeyError):
            day = load_day(event)
            if (latest := Event.objects.values_list("version").get(pk=event.pk)[0]) == version:
                return day
            version = latest
    with transaction.atomic():
        return load_day(Event.objects.select_for_update().get(pk=event.pk))


def load_table(event: Event, table_id: int) -> TableState:
    """One published table, at a cost that does not grow with the field."""
    published = Table.objects.filter(stage__event=event, stage__published_at__isnull=False)
    table = published.select_related("stage").get(pk=table_id)
    seats = Seat.objects.filter(table=table).select_related("entry")
    players = {table.pk: {seat.entry_id: seat.entry for seat in seats}}
    return _stages(event, [table.stage], [table], players, _departures(event))[0].tables[0]


def scale_of(event: Event) -> Scale:
    if event.scoring == Event.Scoring.CUSTOM:
        return {int(players): points for players, points in event.custom_points.items()}
    return LOSER_ONLY if event.scoring == Event.Scoring.LOSER else BY_ORDER


def _departures(event: Event) -> dict[int, Departure]:
    departures = Departure.objects.filter(entry__event=event, undone_at=None)
    return {departure.entry_id: departure for departure in departures}


def _stages(
    event: Event,
    stages: list[Stage],
    tables: list[Table],
    players: dict[int, dict[int, Entry]],
    departures: dict[int, Departure],
) -> list[StageState]:
    pauses = list(Pause.objects.filter(stage__in=stages))
    rulings = Ruling.objects.filter(table__stage__in=stages, undone_at=None)
    rulings_by_stage = list(rulings.annotate(stage_id=F("table__stage")))
    states = {}
    for stage in stages:
        stage.event = event
        stops = tuple((p.began_at, p.ended_at) for p in pauses if p.stage_id == stage.pk)
        clock = Clock(timedelta(minutes=stage.minutes), stage.started_at, stops)
        own = [ruling for ruling in rulings_by_stage if ruling.stage_id == stage.pk]
        states[stage.pk] = StageState(stage, [], list(own), departures, clock)
    results, scale = _results(tables), scale_of(event)
    for table in tables:
        state = states[table.stage_id]
        table.stage = state.stage
        state.tables.append(
            TableState(
                stage=state.stage,
                table=table,
                players=players[table.pk],
                departures=departures,
                rulings=state.rulings,
                scale=scale,
                stage_clock=state.clock,
                **results(table),
            )
        )
    return list(states.values())


def _results(tables: Collection[Table]) -> Callable[[Table], Results]:
    deals = deals_on([table.sheet_id for table in tables])
    ties = {tie.table_id: tie for tie in TieBreak.objects.filter(table__in=tables, voided_at=None)}
    return lambda table: Results(entered=deals[table.sheet_id], tie_break=ties.get(table.pk))
