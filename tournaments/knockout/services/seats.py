"""Writing a stage's or a round's tables and seats."""

from collections.abc import Sequence
from itertools import count

from django.db.models import F

from tournaments.formats.cup import Seating
from tournaments.formats.draw import first_dealer
from tournaments.formats.hall import number_tables
from tournaments.scoring.models import Sheet

from ..models import FormerCupTable, Seat, Stage, Table
from ..state import Day, TableState

OUT_OF_THE_WAY = 10_000  # Above any table's number.


def add_tables(
    day: Day, stage: Stage, seating: Seating, numbers: Sequence[int], after: int = 0
) -> None:
    """Their positions follow `after`."""
    sheets = Sheet.objects.bulk_create(Sheet(competition=day.event) for _table in seating)
    tables = Table.objects.bulk_create(
        Table(
            stage=stage,
            number=number,
            drawn_as=position,
            sheet=sheet,
            first_dealer=first_dealer(stage.seed, position, len(players)),
        )
        for position, sheet, players, number in zip(count(after + 1), sheets, seating, numbers)
    )
    Seat.objects.bulk_create(
        Seat(stage_id=stage.pk, table_id=table.pk, number=seat, entry_id=day.by_number[player].pk)
        for table, players in zip(tables, seating, strict=True)
        for seat, player in enumerate(players, 1)
    )


def delete_tables(stage: Stage) -> None:
    delete(stage, list(stage.tables.values_list("pk", flat=True)))


def delete(stage: Stage, table_ids: list[int]) -> None:
    if stage.format.is_cup:
        former = (FormerCupTable(event_id=stage.event_id, table_id=pk) for pk in table_ids)
        FormerCupTable.objects.bulk_create(former)
    Sheet.objects.filter(table__in=table_ids).delete()  # Each takes its table with it.


def delete_stage(stage: Stage) -> None:
    """With the round beside it."""
    for each in [*Stage.objects.filter(beside=stage), stage]:
        delete_tables(each)
        Stage.objects.filter(pk=each.pk).delete()  # Pages may be reading that very object.


def reseat(tables: Sequence[tuple[TableState, list[int]]]) -> None:
    """From entry ids."""
    left = {player: why for state, _players in tables for player, why in state.left.items()}
    # Written anew, since an exchange row by row would break the constraints halfway.
    Seat.objects.filter(table__in=[state.table for state, _players in tables]).delete()
    for state, players in tables:
        Seat.objects.bulk_create(
            Seat(stage=state.stage, table=state.table, number=n, entry_id=p, left=left.get(p, ""))
            for n, p in enumerate(players, 1)
        )
        if state.table.first_dealer > len(players) > 0:
            dealer = first_dealer(state.stage.seed, state.table.position, len(players))
            Table.objects.filter(pk=state.pk).update(first_dealer=dealer)


def stage_numbers(day: Day, seating: Seating) -> list[int]:
    """Ours: whoever cannot move keeps their table, also for the cup once they are out."""
    return number_tables(_wishes(day, seating), range(1, len(seating) + 1), _kept_for_cup(day))


def round_numbers(day: Day, seating: Seating, now: Sequence[int] = ()) -> list[int]:
    """Those that the latest stage leaves free. The first tables have the numbers `now`."""
    assert day.current
    wishes = _wishes(day, seating)
    taken = {each.table.number for each in day.current.tables}
    return number_tables(wishes, now, taken | _kept_for_cup(day).difference(wishes, now))


def renumber_draft(day: Day) -> None:
    if day.draft:
        renumber(day.draft.tables_as_drawn, stage_numbers(day, day.draft.seating))


def renumber(tables: Sequence[TableState], numbers: Sequence[int]) -> None:
    moved = {t.pk: n for t, n in zip(tables, numbers, strict=True) if t.table.number != n}
    rows = Table.objects.filter(pk__in=moved)
    rows.filter(drawn_as=None).update(drawn_as=F("number"))
    # In two steps, since no two tables may share a number even for a moment.
    rows.update(number=F("number") + OUT_OF_THE_WAY)
    Table.objects.bulk_update([Table(pk=pk, number=n) for pk, n in moved.items()], ["number"])


def _wishes(day: Day, seating: Seating) -> list[int | None]:
    kept = {day.entries[player].number: number for player, number in day.kept_tables.items()}
    return [min((kept[n] for n in table if n in kept), default=None) for table in seating]


def _kept_for_cup(day: Day) -> set[int]:
    kept = day.kept_tables.items() if day.event.has_cup else ()
    return {number for player, number in kept if day.cup.admits(day.entries[player])}
