"""One player's answers: where do I sit, and am I through?"""

from dataclasses import dataclass

from tournaments.core.names import alphabetical
from tournaments.registration.models import Entry

from .day import Day, Phase
from .table import Fate, Standing, TableState


@dataclass(frozen=True)
class Whereabouts:
    day: Day
    entry: Entry
    played: list[tuple[TableState, Standing]]  # Each stage's table, the latest first.

    @property
    def table(self) -> TableState | None:
        return self.played[0][0] if self.played else None

    @property
    def line(self) -> Standing | None:
        return self.played[0][1] if self.played else None

    @property
    def fate(self) -> Fate | None:
        """None for someone who has not been seated yet."""
        if departure := self.day.departures.get(self.entry.pk):
            return Fate(departure.kind)
        return self.line.fate if self.line else None

    @property
    def is_at_table(self) -> bool:
        return self.fate in {Fate.PLAYING, Fate.LEADING, Fate.TIED}

    @property
    def rank(self) -> int | None:
        return self.day.final_ranks.get(self.entry.pk)


def whereabouts(day: Day, entry: Entry) -> Whereabouts:
    tables = filter(None, (stage.table_of.get(entry.pk) for stage in reversed(day.stages)))
    played = [(table, line) for table in tables for line in table.lines if line.entry is entry]
    return Whereabouts(day, entry, played)


def seating_list(day: Day) -> list[Whereabouts]:
    """Between stages, in alphabetical order: who is through, or who sits where."""
    if day.current is None or day.phase not in {Phase.BREAK, Phase.SEATING}:
        return []
    seated = [table.players[p] for table in day.current.tables for p in table.playing]
    players = day.field if day.phase == Phase.BREAK else seated
    return [whereabouts(day, entry) for entry in sorted(players, key=alphabetical)]
