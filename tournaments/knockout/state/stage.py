"""One stage: its tables, and who holds the places that lead on from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from tournaments.formats.clock import Clock
from tournaments.formats.draw import Contender, draw
from tournaments.formats.plan import LARGEST_TABLE
from tournaments.formats.vacancies import Reserve, next_offer
from tournaments.registration.models import Entry

from ..models import Departure, Ruling, Stage
from .table import TableState


@dataclass
class StageState:
    stage: Stage
    tables: list[TableState]
    rulings: list[Ruling]
    departures: dict[int, Departure]
    clock: Clock
    is_superseded: bool  # The stage after it is published.

    @cached_property
    def table_of(self) -> dict[int, TableState]:
        """Each seated player's table, by entry id."""
        return {player: table for table in self.tables_as_drawn for player in table.players}

    @cached_property
    def open_tables(self) -> list[TableState]:
        return [table for table in self.tables if not table.is_confirmed]

    @property
    def confirmed_tables(self) -> list[TableState]:
        return [table for table in self.tables if table.is_confirmed]

    @cached_property
    def has_deals(self) -> bool:
        return any(table.deals for table in self.tables)

    @cached_property
    def finished_at(self) -> datetime | None:
        times = [table.table.confirmed_at for table in self.tables]
        return max(filter(None, times)) if times and all(times) else None

    @property
    def played_until(self) -> datetime | None:
        """When the last table finished. Reopening one changes nothing until it plays on."""
        times = [table.finished_at for table in self.tables]
        return max(filter(None, times)) if times and all(times) else None

    @cached_property
    def holders(self) -> dict[int, TableState]:
        """Who holds a place in the next stage, leavers included, and which table's place it is."""
        barred = self.ruled(Ruling.Kind.BARRED)
        confirmed = {table.pk: table for table in self.tables_as_drawn if table.is_confirmed}
        holders = {
            player: table
            for table in confirmed.values()
            for player in table.ranking.through
            if player not in barred
        }
        for ruling in self.rulings:
            table, player = confirmed.get(ruling.table_id), ruling.entry_id
            if table is None or player in barred:
                continue
            # A promotion counts only while there is a place for it to fill.
            has_room = self.gave_up(player) or self._vacant(table, holders) > 0
            if ruling.kind == Ruling.Kind.KEPT or (
                ruling.kind == Ruling.Kind.PROMOTED and has_room
            ):
                holders.setdefault(player, table)
        return holders

    @cached_property
    def vacancies(self) -> list[TableState]:
        """A table once for each of its places that nobody will take up."""
        if self.open_tables or self.stage.format.is_last:
            return []
        taken = Counter(
            t.table.pk for player, t in self.holders.items() if not self.gave_up(player)
        )
        return [t for t in self.tables_as_drawn for _ in range(self.stage.advance - taken[t.pk])]

    def reserve_for(self, vacant: TableState) -> Entry | None:
        """Who is offered a vacant place of this table next."""
        declined = self.ruled(Ruling.Kind.DECLINED)
        passed_over = {*self.holders, *self.departures, *declined, *self.ruled(Ruling.Kind.BARRED)}
        reserves = {
            Reserve(
                line.entry.number,
                table.table.position,
                line.place,
                Fraction(line.points, line.deals or 1),
            ): line.entry
            for table in self.tables
            for line in table.lines
            if line.place and line.entry.pk not in passed_over
        }
        own_table = vacant.table.position if declined.isdisjoint(vacant.players) else None
        chosen = next_offer(reserves, own_table, self.stage.seed)
        return reserves[chosen] if chosen else None

    def free_seats(self) -> Iterator[tuple[TableState, Entry | None]]:
        """Where more players fit before play begins, the smallest table first.

        Each is a table, and the leaver whose seat it is, if any.
        """
        seats = [
            (len(table.playing) + taken, table, leaver)
            for table in self.tables_as_drawn
            if not table.has_begun
            for taken, leaver in enumerate(
                [*table.names([departure.entry_id for departure in table.leavers])]
                + [None] * (LARGEST_TABLE - len(table.players))
            )
        ]
        return ((table, leaver) for _, table, leaver in sorted(seats, key=lambda seat: seat[0]))

    def tables_to_join(self) -> list[TableState]:
        """Those in play that have room for one more, the one with the fewest deals first."""
        with_room = [
            table
            for table in self.tables_as_drawn
            if table.deals and table.is_on_the_clock and not table.play_has_stopped
            # A leaver's deals stay on the sheet, so a newcomer cannot take over that seat.
            if len(table.playing) < LARGEST_TABLE and len(table.players) < max(table.scale)
        ]
        return sorted(with_room, key=lambda table: (len(table.deals), len(table.playing)))

    @cached_property
    def tables_as_drawn(self) -> list[TableState]:
        """Whatever decides a seat or a place goes by this order, not by the hall's numbers."""
        return sorted(self.tables, key=lambda state: state.table.position)

    @property
    def seating(self) -> list[list[int]]:
        """Players' numbers by table, in the order of the draw, and by seat."""
        return [[entry.number for entry in each.players.values()] for each in self.tables_as_drawn]

    @cached_property
    def as_drawn(self) -> list[list[int]]:
        """The seating that the published seed gives."""
        drawn = self.stage.drawn_from
        contenders = [Contender(*contender) for contender in drawn["contenders"]]
        return draw(contenders, drawn["tables"], self.stage.seed)

    @property
    def was_changed(self) -> bool:
        return self.seating != self.as_drawn

    def contender(self, entry: Entry) -> Contender:
        """A player of this stage, as the next stage's draw sees them."""
        table = self.table_of[entry.pk]
        has_won = table.ranking.places.get(entry.pk) == 1
        return Contender(entry.number, table.table.position, has_won)

    def ruled(self, kind: Ruling.Kind) -> set[int]:
        return {ruling.entry_id for ruling in self.rulings if ruling.kind == kind}

    def gave_up(self, player: int) -> bool:
        departure = self.departures.get(player)
        return departure is not None and departure.stage_number <= self.stage.number + 1

    def _vacant(self, table: TableState, holders: dict[int, TableState]) -> int:
        taken = sum(held is table and not self.gave_up(p) for p, held in holders.items())
        return self.stage.advance - taken
