"""Events at every point of their day, for the tests of any app."""

from random import Random

from tests.people import ORGANISER, REFEREE
from tests.registration.samples import add_players, make_event
from tournaments.knockout.pad import TablePad
from tournaments.knockout.rehearsal import Rehearsal
from tournaments.knockout.services import cup, stages, tables
from tournaments.knockout.state import load_day, load_table
from tournaments.scoring.services import deals


def seated_event(players=12, slug="cup", **settings):
    """An event whose first stage is published. `players` is a count or a list of names."""
    event = make_event(slug, **settings)
    add_players(event, players)
    open_stage(event)
    return event


def finished_event(players=12, slug="cup", with_records=False, **settings):
    event = make_event(slug, **settings)
    add_players(event, players)
    Rehearsal(event, Random(1), with_records=with_records).play_to_the_end()
    return event


def open_stage(event):
    stage = stages.draw(event, ORGANISER, seed="seed")
    stages.publish(event, ORGANISER, stage.pk)


def table(event, number=1, stage=None):
    """A table as it stands now: of the latest stage, unless another is named."""
    day = load_day(event)
    return (day.stage(stage) if stage else day.current).tables[number - 1]


def seats(state, *numbers):
    """The entry ids of those in these seats."""
    return [list(state.players)[number - 1] for number in numbers]


def play(event, state, *orders):
    """Enters deals given as seat numbers in order of going out, and returns the table anew."""
    for order in orders:
        state = load_table(event, state.table.pk)
        deals.enter_deal(event, REFEREE, state.table.pk, state.next_number, seats(state, *order))
    return load_table(event, state.table.pk)


def seating_of(state, number):
    return TablePad(state.stage.event, REFEREE, state.pk).seating(number)


def confirm(event, state, actor=REFEREE, **options):
    state = load_table(event, state.table.pk)
    tables.confirm(event, actor, state.table.pk, len(state.deals), state.ranking.through, **options)


def finish_stage(event):
    """Each open table plays one deal in the order of its seats, so seats 1 to 3 go through."""
    for state in load_day(event).current.open_tables:
        if not state.play_has_stopped:
            deals.enter_deal(event, REFEREE, state.table.pk, state.next_number, state.playing)
        confirm(event, state)


def join_all(event):
    """Everybody who can joins the consolation cup."""
    cup.join(event, REFEREE, *(entry.number for entry in load_day(event).cup.candidates))


def seated_cup(players=24, **settings):
    """Stage 2 is published, with all who are out seated in the cup's first round."""
    event = seated_event(players, has_cup=True, **settings)
    finish_stage(event)
    join_all(event)
    open_stage(event)
    return event


def cup_table(event, index=0):
    return load_day(event).cup.round.tables[index]


def finish_round(event):
    """As `finish_stage`, so each seat is also a place."""
    for state in load_day(event).cup.round.open_tables:
        deals.enter_deal(event, REFEREE, state.table.pk, state.next_number, state.playing)
        confirm(event, state)


def played_cup(players=12):
    event = seated_cup(players)
    finish_round(event)
    return event
