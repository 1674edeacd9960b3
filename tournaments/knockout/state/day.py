"""The whole day: where it stands, who is in the next draw, and what needs a decision."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tournaments.formats.plan import FEWEST_PLAYERS, Slot, plan, timetable
from tournaments.registration.models import Entry, Event

from ..models import Departure, Ruling
from .cup import Cup
from .placings import placings
from .stage import StageState
from .table import TableState


class Phase(StrEnum):
    REGISTRATION = "registration"
    SEATING = "seating"  # A stage is published, and people are finding their seats.
    PLAY = "play"
    BREAK = "break"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Offer:
    """A vacant place, and whom it is offered to."""

    entry: Entry
    vacant: TableState  # The table whose place it is.
    leaver: Entry | None  # Whose seat it is, if the next stage is published.


class Displaced(NamedTuple):
    """Somebody who cannot move, but is seated elsewhere."""

    entry: Entry
    kept: int
    seated_at: TableState
    keeper: Entry | None  # Who sits there too, and keeps that table.


@dataclass(eq=False)
class Day:
    event: Event
    entries: dict[int, Entry]
    departures: dict[int, Departure]
    stages: list[StageState]  # The published ones.
    draft: StageState | None
    rounds: list[StageState]  # The consolation cup's published ones.
    cup_wishes: dict[int, int]  # By entry id, the stage after which each asked to play in it.
    kept_tables: dict[int, int]  # By entry id, the table of each player who cannot move.

    @cached_property
    def cup(self) -> Cup:
        # A copy, or the two would hold each other, and only a full garbage collection free them.
        return Cup(replace(self))

    @property
    def current(self) -> StageState | None:
        return self.stages[-1] if self.stages else None

    @property
    def previous(self) -> StageState | None:
        return self.stage(len(self.stages) - 1)

    def stage(self, number: int) -> StageState | None:
        return self.stages[number - 1] if 0 < number <= len(self.stages) else None

    def hall_tables(self, stage: StageState) -> list[TableState]:
        """All that play in a stage's time, the cup's after its own."""
        cup_round = self.cup.round_beside(stage)
        return [*stage.tables, *(cup_round.tables if cup_round else [])]

    @property
    def displaced(self) -> list[Displaced]:
        latest = self.draft or self.current
        keepers = {number: player for player, number in self.kept_tables.items()}
        return [
            Displaced(
                table.players[player],
                number,
                table,
                table.players.get(keepers.get(table.table.number, 0)),
            )
            for table in (self.hall_tables(latest) if latest and self.kept_tables else ())
            for player in (() if table.is_confirmed else table.playing)
            if (number := self.kept_tables.get(player)) and number != table.table.number
        ]

    @cached_property
    def by_number(self) -> dict[int, Entry]:
        return {entry.number: entry for entry in self.entries.values()}

    @cached_property
    def phase(self) -> Phase:
        if self.event.status == Event.Status.CANCELLED:
            return Phase.CANCELLED
        if self.current is None:
            return Phase.REGISTRATION
        if not self.current.open_tables:
            return Phase.FINISHED if self.current.stage.format.is_last else Phase.BREAK
        return (
            Phase.PLAY if self.current.stage.started_at or self.current.has_deals else Phase.SEATING
        )

    @property
    def open_tables(self) -> list[TableState]:
        """The unconfirmed tables, those reopened in earlier stages included."""
        return [table for stage in self.stages for table in stage.open_tables]

    @property
    def champion(self) -> Entry | None:
        if self.current is None or self.phase != Phase.FINISHED:
            return None
        return self.entries[self.current.tables[0].ranking.through[0]]

    @cached_property
    def final_ranks(self) -> dict[int, int | None]:
        """By entry id, once there is a champion."""
        return {each.entry.pk: each.rank for each in placings(self)} if self.champion else {}

    @property
    def break_ends_at(self) -> datetime | None:
        """Ours: a break (T3) counts from the moment the last table finishes."""
        stage = self.previous if self.phase == Phase.SEATING else self.current
        if self.phase == Phase.CANCELLED or stage is None or stage.stage.format.is_last:
            return None
        if stage.played_until is None:
            return None
        return stage.played_until + timedelta(minutes=self.event.break_minutes)

    def is_listed(self, entry: Entry) -> bool:
        """Whether the public pages may name this entrant."""
        return entry.has_place or bool(self.cup.tables_of(entry.pk))

    @cached_property
    def players(self) -> list[Entry]:
        """Those who have a place in the main tournament."""
        return [entry for entry in self.entries.values() if entry.has_place]

    @cached_property
    def checked_in(self) -> list[Entry]:
        return [entry for entry in self.players if entry.checked_in_at]

    @cached_property
    def field(self) -> list[Entry]:
        """Who the next draw takes."""
        due = [self.entries[p] for p in self.current.holders] if self.current else self.checked_in
        return [entry for entry in due if entry.pk not in self.departures]

    @cached_property
    def draft_lacks(self) -> list[Entry]:
        return [e for e in self.field if e.pk not in self.draft.table_of] if self.draft else []

    @cached_property
    def draft_surplus(self) -> list[Entry]:
        due = {entry.pk for entry in self.field}
        return [self.entries[p] for p in self.draft.table_of if p not in due] if self.draft else []

    @property
    def draft_is_stale(self) -> bool:
        return bool(self.draft_lacks or self.draft_surplus)

    @cached_property
    def latecomers(self) -> list[Entry]:
        """Those checked in after the first stage was published, while it is still on."""
        if len(self.stages) != 1 or not self.stages[0].open_tables:
            return []
        accounted_for = self.stages[0].table_of.keys() | self.departures.keys()
        return [entry for entry in self.checked_in if entry.pk not in accounted_for]

    @property
    def late_seat(self) -> tuple[TableState, Entry | None] | None:
        """A latecomer's table, and the leaver whose seat it is. One with no deals comes first."""
        first = self.stages[0]
        joinable = ((table, None) for table in first.tables_to_join())
        return next(first.free_seats(), None) or next(joinable, None)

    @cached_property
    def offer(self) -> Offer | None:
        """The next vacant place that can still be filled."""
        if self.current is None:
            return None
        if not self.current.open_tables:
            source, places = self.current, [(table, 0) for table in self.current.vacancies]
        elif before := self.previous:
            # Ours: once a table has begun, it plays on with those who remain.
            waiting = (table for table in self.current.tables_as_drawn if not table.has_begun)
            leavers = [departure.entry_id for table in waiting for departure in table.leavers]
            source, places = (
                before,
                [(before.holders[p], p) for p in leavers if p in before.holders],
            )
        else:
            return None
        for vacant, leaver in places:
            is_vacant = any(table is vacant for table in source.vacancies)
            if is_vacant and (entry := source.reserve_for(vacant)):
                return Offer(entry, vacant, self.entries.get(leaver))
        return None

    @property
    def answers(self) -> list[Ruling]:
        """The answers to offers that can still be taken back: until that table's first deal."""
        if self.current is None:
            return []
        kinds = {Ruling.Kind.PROMOTED, Ruling.Kind.DECLINED}
        earlier = self.previous.rulings if self.previous else []
        return [
            *(ruling for ruling in earlier if ruling.kind in kinds and self._can_undo(ruling)),
            *(ruling for ruling in self.current.rulings if ruling.kind in kinds),
        ]

    def replaced_by(self, promotion: Ruling) -> Entry | None:
        """The leaver whose seat in the latest stage a promoted player has."""
        seated = self.current.table_of if self.current else {}
        leavers = [
            p for p in self._holders_of(promotion) if p in self.departures and p not in seated
        ]
        if not leavers or promotion.entry_id not in seated:
            return None
        return self.entries[max(leavers, key=lambda player: self.departures[player].pk)]

    def _can_undo(self, answer: Ruling) -> bool:
        """Of an answer about a seat in the latest stage."""
        if self.current is None or self.previous is None:
            return False
        waiting = {p for table in self.current.tables if not table.has_begun for p in table.players}
        if answer.kind == Ruling.Kind.PROMOTED:
            is_here = answer.entry_id in waiting and answer.entry_id not in self.departures
            return is_here and self.replaced_by(answer) is not None
        at_stake = self.departures.keys() | self.previous.ruled(Ruling.Kind.PROMOTED)
        return any(p in waiting and p in at_stake for p in self._holders_of(answer))

    def _holders_of(self, ruling: Ruling) -> list[int]:
        """Who holds the places, in the latest stage, of the table that a ruling is about."""
        holders = self.previous.holders if self.previous else {}
        return [player for player, table in holders.items() if table.pk == ruling.table_id]

    def last_table(self, player: int) -> TableState | None:
        tables = (stage.table_of.get(player) for stage in reversed(self.stages))
        return next(filter(None, tables), None)

    def is_in_the_running(self, player: int) -> bool:
        if player in self.departures:
            return False
        if self.current is None or self.entries[player] in self.latecomers:
            return self.entries[player].has_place
        table = self.current.table_of.get(player)
        if table is None or table.is_confirmed:
            return player in self.current.holders and not self.current.stage.format.is_last
        return player in table.playing

    @cached_property
    def outlook(self) -> list[Slot]:
        """The stages still to be published, at the times that the clock so far suggests."""
        if self.current is None:
            return self.forecast(len(self.players), self.event.starts_at)
        stage, clock = self.current.stage, self.current.clock
        if stage.format.is_last:
            return []
        began = stage.started_at or self.break_ends_at or stage.published_at or self.event.starts_at
        ends = self.current.played_until or clock.ends_at or began + clock.length
        players = len(self.field) + stage.advance * len(self.current.open_tables)
        return self.forecast(players, ends + timedelta(minutes=self.event.break_minutes))

    def forecast(self, players: int, start: datetime, tables: int | None = None) -> list[Slot]:
        """The timetable of the stages that a field of this size would play."""
        if players < FEWEST_PLAYERS:
            return []
        play, rest = (
            timedelta(minutes=m) for m in (self.event.stage_minutes, self.event.break_minutes)
        )
        return timetable(plan(players, tables), start, play, rest)
