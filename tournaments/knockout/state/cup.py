"""Ours: the consolation cup. Who may play in it, who has asked to, and how it stands."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tournaments.core.names import alphabetical
from tournaments.formats.season_ranking import Formula, Result, ranks
from tournaments.registration.models import Entry, Event

from ..models import Departure
from .stage import StageState
from .table import TableState

if TYPE_CHECKING:
    from .day import Day

CUP_DIPLOMAS = 3  # The ranks that get one.


class CupPlacing(NamedTuple):
    rank: int | None  # A disqualified player has none.
    entry: Entry
    points: Fraction
    by_round: list[Fraction | None]


@dataclass
class Cup:
    day: "Day"

    @property
    def exists(self) -> bool:
        return self.day.event.has_cup or bool(self.day.rounds)

    def round_numbered(self, number: int) -> StageState | None:
        return next((each for each in self.day.rounds if each.stage.number == number), None)

    def round_beside(self, stage: StageState | None) -> StageState | None:
        rounds = self.day.rounds
        return stage and next((r for r in rounds if r.stage.beside_id == stage.stage.pk), None)

    @cached_property
    def round(self) -> StageState | None:
        """The one beside the latest stage."""
        return self.round_beside(self.day.current)

    @cached_property
    def is_being_seated(self) -> bool:
        """Whether the round beside the latest stage still follows who joins and stops.

        The first stage has none, since no table has come free yet.
        """
        has_begun = self.round and any(table.has_begun for table in self.round.tables)
        return len(self.day.stages) > 1 and self.day.phase == "seating" and not has_begun

    @property
    def has_round_to_come(self) -> bool:
        """Whether somebody who joins now would still play."""
        event, latest = self.day.event, self.day.current
        if not event.has_cup or event.status == Event.Status.CANCELLED:
            return False
        return self.is_being_seated or not (latest and latest.stage.format.is_last)

    @cached_property
    def open_tables(self) -> list[TableState]:
        return [table for each in self.day.rounds for table in each.open_tables]

    @property
    def is_over(self) -> bool:
        return not self.has_round_to_come and not self.open_tables

    def is_disqualified(self, player: int) -> bool:
        departure = self.day.departures.get(player)
        return departure is not None and departure.kind == Departure.Kind.DISQUALIFIED

    def last_stage_of(self, player: int) -> int:
        table = self.day.last_table(player)
        return table.stage.number if table else 0

    def admits(self, entry: Entry) -> bool:
        """Whoever is out of the main tournament, or got no seat in it. Not the disqualified."""
        day = self.day
        has_come = entry.has_place and (entry.checked_in_at or self.tables_of(entry.pk))
        if not day.stages or not (entry.is_waiting or has_come):
            return False
        return not self.is_disqualified(entry.pk) and not day.is_in_the_running(entry.pk)

    def bars(self, player: int, table: TableState) -> bool:
        """Whether a player is disqualified, or plays in the stage beside this cup table."""
        main = self.day.stages[table.stage.main.number - 1].table_of.get(player)
        is_in_main = main is not None and all(each.entry_id != player for each in main.leavers)
        return is_in_main or self.is_disqualified(player)

    def has_joined(self, entry: Entry) -> bool:
        asked_after = self.day.cup_wishes.get(entry.pk)
        is_current = asked_after is not None and asked_after >= self.last_stage_of(entry.pk)
        return is_current and self.admits(entry)

    @cached_property
    def field(self) -> list[Entry]:
        """Who the next round seats, in alphabetical order."""
        asked = (self.day.entries[player] for player in self.day.cup_wishes)
        return sorted(filter(self.has_joined, asked), key=alphabetical)

    @property
    def candidates(self) -> list[Entry]:
        """Who could join and has not, in alphabetical order."""
        admitted = filter(self.admits, self.day.entries.values())
        return sorted((each for each in admitted if not self.has_joined(each)), key=alphabetical)

    def tables_of(self, player: int) -> list[TableState]:
        """The latest first."""
        return [r.table_of[player] for r in reversed(self.day.rounds) if player in r.table_of]

    def table_now(self, player: int) -> TableState | None:
        table = self.round.table_of.get(player) if self.round else None
        return table if table and not table.is_confirmed and player in table.playing else None

    def points_of(self, player: int) -> Fraction:
        counted = (table for table in self.tables_of(player) if table.is_confirmed)
        return sum((table.earnings.get(player, Fraction()) for table in counted), Fraction())

    @cached_property
    def standings(self) -> list[CupPlacing]:
        """From the confirmed tables: the highest sum first, and ties as in a season."""
        results: dict[int, dict[int, Result]] = defaultdict(dict)
        day, rounds = self.day.event.day, self.day.rounds
        for table in (table for each in rounds for table in each.confirmed_tables):
            number, places = table.stage.number, table.ranking.places
            for player, points in table.earnings.items():
                results[player][number] = Result(table.pk, day, number, places[player], points)
        tallies = {player: Formula().tally([*own.values()]) for player, own in results.items()}
        ranked = ranks({p: tally for p, tally in tallies.items() if not self.is_disqualified(p)})
        numbers = [each.stage.number for each in rounds]
        placed = [
            CupPlacing(
                ranked.get(player),
                self.day.entries[player],
                tallies[player].points,
                [own[number].points if number in own else None for number in numbers],
            )
            for player, own in results.items()
        ]
        return sorted(placed, key=lambda p: (p.rank is None, p.rank or 0, alphabetical(p.entry)))

    @cached_property
    def ranks(self) -> dict[int, int | None]:
        """By entry id, while no table is open."""
        return {} if self.open_tables else {each.entry.pk: each.rank for each in self.standings}

    @property
    def winners(self) -> list[Entry]:
        return [each.entry for each in self.standings if each.rank == 1] if self.is_over else []
