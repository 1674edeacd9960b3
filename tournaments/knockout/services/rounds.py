"""Keeping the consolation cup's round in step with the main tournament and with who has asked."""

from django.utils import timezone

from tournaments.core.actions import Actor, step
from tournaments.core.audit import log
from tournaments.formats.cup import FEWEST_CUP_PLAYERS, draw_round, fit_round
from tournaments.formats.draw import lot
from tournaments.formats.stages import CONSOLATION
from tournaments.registration.models import Event

from ..models import Seat, Stage
from ..state import Day, StageState, TableState, load_day
from . import seats
from .guards import place_of, stage_of


@step
def open_round(event: Event, actor: Actor, stage: Stage) -> None:
    """Beside a stage that has just been published, perhaps for the second time."""
    was_taken_back = Stage.objects.filter(beside=stage).update(published_at=timezone.now())
    if stage.number > 1 and (event.has_cup or was_taken_back):
        follow_tournament(event, actor, load_day(event))


@step
def follow_tournament(event: Event, actor: Actor, day: Day) -> bool:
    """Seat the round until play begins, and after that only free seats and give them back.

    Returns whether the day must be read again.
    """
    begun = (t for t in day.cup.open_tables if t.is_superseded or not day.cup.is_being_seated)
    changes = [_bar(day, actor, table) for table in begun]
    return (day.cup.is_being_seated and _seat_round(day, actor)) or any(changes)


@step
def draw_anew(event: Event, actor: Actor, day: Day, seed: str) -> None:
    assert day.cup.round
    seats.delete_stage(day.cup.round.stage)
    _draw(day, actor, [number for table in day.cup.round.seating for number in table], seed)


def _bar(day: Day, actor: Actor, state: TableState) -> bool:
    """A table that was reopened had finished, so nobody loses a place there."""
    barred = {player for player in state.players if day.cup.bars(player, state)}
    leaving = set() if state.table.finished_at else barred - state.left.keys()
    back = {p for p, why in state.left.items() if why == Seat.Left.BARRED} - barred
    for players, left, code in [
        (leaving, Seat.Left.BARRED, "cup.left"),
        (back, "", "cup.returned"),
    ]:
        for player in players:
            state.table.seats.filter(entry=player).update(left=left)
            log(day.event, actor, code, name=state.players[player], **place_of(state))
    return bool(leaving or back)


def _seat_round(day: Day, actor: Actor) -> bool:
    players = [entry.number for entry in day.cup.field] if day.event.has_cup else []
    if len(players) < FEWEST_CUP_PLAYERS:
        if day.cup.round is None:
            return False
        seats.delete_stage(day.cup.round.stage)
    elif day.cup.round:
        _fit(day, day.cup.round, players)
    else:
        _draw(day, actor, players)
    return True


def _draw(day: Day, actor: Actor, players: list[int], seed: str = "") -> None:
    assert day.current
    main, earlier = day.current.stage, _earlier_tables(day, players)
    stage = day.event.stages.create(
        beside=main,
        number=day.cup.round.stage.number if day.cup.round else len(day.rounds) + 1,
        format_key=CONSOLATION.key,
        advance=0,
        seed=seed or lot(main.seed, "cup", 0)[:4].hex(),
        drawn_from={"players": sorted(players), "earlier": earlier},
        minutes=main.minutes,
        published_at=timezone.now(),
    )
    seating = draw_round(players, earlier, stage.seed)
    seats.add_tables(day, stage, seating, seats.round_numbers(day, seating))
    log(day.event, actor, "cup.drawn", seed=stage.seed, **stage_of(stage))


def _fit(day: Day, cup_round: StageState, players: list[int]) -> None:
    tables, old = cup_round.tables_as_drawn, cup_round.seating
    new = fit_round(old, players, _earlier_tables(day, players))
    changed = [(t, now) for t, was, now in zip(tables, old, new, strict=False) if now != was]
    seats.reseat([(table, [day.by_number[n].pk for n in now]) for table, now in changed])
    seats.delete(cup_round.stage, [table.pk for table, now in changed if not now])
    staying = [table for table, now in zip(tables, new, strict=False) if now]
    seating, kept = [now for now in new if now], len(staying)
    numbers = seats.round_numbers(day, seating, [each.table.number for each in staying])
    seats.renumber(staying, numbers[:kept])
    after = tables[-1].table.position
    seats.add_tables(day, cup_round.stage, seating[kept:], numbers[kept:], after)


def _earlier_tables(day: Day, players: list[int]) -> list[list[int]]:
    """Which of these players have shared a table today."""
    drawn = set(players)
    played = [*day.stages, *(each for each in day.rounds if each is not day.cup.round)]
    tables = ([n for n in table if n in drawn] for each in played for table in each.seating)
    return [table for table in tables if len(table) > 1]
