"""How many stages and tables a field of Cūkas players needs, and how long they take."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from .stages import FINAL, ORDINARY, StageFormat

SMALLEST_TABLE, LARGEST_TABLE = 4, 6  # (T2)
ADVANCE = 3  # (T5)
FINALISTS = 6  # (T6)
FEWEST_PLAYERS, MOST_PLAYERS = 2, 2000
# The final has no time limit, so this only estimates the finish.
FINAL_DEAL = timedelta(minutes=8)


@dataclass(frozen=True)
class StagePlan:
    tables: tuple[int, ...]
    advance_per_table: int
    format: StageFormat = ORDINARY

    @property
    def players(self) -> int:
        return sum(self.tables)

    @property
    def advance(self) -> int:
        return self.advance_per_table * len(self.tables)

    @property
    def departs_from_regulation(self) -> bool:
        return self.tables[0] > LARGEST_TABLE


@dataclass(frozen=True)
class Slot:
    stage: StagePlan
    starts_at: datetime
    ends_at: datetime


def table_counts(players: int) -> range:
    """The numbers of tables that seat this field, the shortest day first."""
    if players < 2 * SMALLEST_TABLE:
        return range(1, 2)
    return range(ceil(players / LARGEST_TABLE), players // SMALLEST_TABLE + 1)


def plan_stage(players: int, tables: int | None = None) -> StagePlan:
    """One stage, at the fewest tables unless `tables` names another of `table_counts`."""
    counts = table_counts(players)
    tables = counts[0] if tables is None else tables
    if players < 1 or tables not in counts:
        raise ValueError(f"{players} players cannot sit at {tables} tables")
    if players <= FINALISTS:  # Ours: so few go straight to the final.
        return StagePlan((players,), 1, FINAL)
    if tables == 1:  # Ours: seven cannot be split, so they play for the final's six seats.
        return StagePlan((players,), FINALISTS)
    size, larger = divmod(players, tables)  # Ours: sizes differ by one at most.
    return StagePlan((size + 1,) * larger + (size,) * (tables - larger), ADVANCE)


def plan(players: int, tables: int | None = None) -> list[StagePlan]:
    """Every stage up to the final. `tables` is for the first of them."""
    stages = [plan_stage(players, tables)]
    while not stages[-1].format.is_last:
        stages.append(plan_stage(stages[-1].advance))
    return stages


def timetable(
    stages: Sequence[StagePlan], start: datetime, play: timedelta, rest: timedelta
) -> list[Slot]:
    """When each stage begins and ends, with a break between them (T3)."""
    slots = []
    for stage in stages:
        length = play if stage.format.is_timed else FINAL_DEAL * (stage.players - 1)
        slots.append(Slot(stage, start, start + length))
        start += length + rest
    return slots
