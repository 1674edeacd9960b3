"""One player's answers: where do I sit, and am I through?"""

from typing import NamedTuple

from tournaments.core.names import alphabetical
from tournaments.registration.models import Entry

from .day import Day, Phase
from .table import Fate, Standing, TableState

AT_A_TABLE = {Fate.PLAYING, Fate.LEADING, Fate.TIED}


class Whereabouts(NamedTuple):
    day: Day
    entry: Entry
    tables: list[TableState]  # One for each stage played, the latest first.
    table: TableState | None  # The latest.
    line: Standing | None
    fate: Fate | None  # None for someone who has not been seated yet.

    @property
    def is_at_table(self) -> bool:
        if self.table and self.table.is_being_settled:
            return self.fate == Fate.TIED
        return self.fate in AT_A_TABLE

    @property
    def seated_at(self) -> TableState | None:
        """Where they play now, in the main tournament or in the cup."""
        return self.table if self.is_at_table else self.day.cup.table_now(self.entry.pk)

    @property
    def seat(self) -> int | None:
        table = self.seated_at
        return list(table.players).index(self.entry.pk) + 1 if table else None

    @property
    def tie_to_settle(self) -> TableState | None:
        """A finished table at which a correction has left this player tied."""
        return next((t for t in self.tables if t.is_being_settled and self.entry in t.tied), None)

    @property
    def rank(self) -> int | None:
        return self.day.final_ranks.get(self.entry.pk)


def whereabouts(day: Day, entry: Entry) -> Whereabouts:
    player = entry.pk
    tables = [stage.table_of[player] for stage in reversed(day.stages) if player in stage.table_of]
    table = tables[0] if tables else None
    line = next(line for line in table.lines if line.entry is entry) if table else None
    departure = day.departures.get(player)
    fate = Fate(departure.kind) if departure else line.fate if line else None
    return Whereabouts(day, entry, tables, table, line, fate)


def seating_list(day: Day) -> list[Whereabouts]:
    """Between stages, in alphabetical order: who is through, or who sits where."""
    if day.current is None or day.phase not in {Phase.BREAK, Phase.SEATING}:
        return []
    seated = [table.players[p] for table in day.hall_tables(day.current) for p in table.playing]
    players = day.field if day.phase == Phase.BREAK else seated
    return [whereabouts(day, entry) for entry in sorted(players, key=alphabetical)]
