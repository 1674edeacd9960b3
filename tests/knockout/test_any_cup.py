"""Whole days of 2 to 200 players who join and stop at random, each beside its twin with no cup."""

import os
from random import Random

import pytest

from tests.people import ORGANISER, REFEREE, standings
from tests.registration.samples import add_players, make_event
from tournaments.core.actions import PUBLIC
from tournaments.knockout.rehearsal import Rehearsal
from tournaments.knockout.services import clock, cup, hall, stages
from tournaments.knockout.state import load_day

WAITING = 3
LONG_RUN = Random(0).sample(range(2, 201), min(199, int(os.environ.get("CCCJ_TEST_DAYS", "0"))))


class Guests:
    """Keeps its own account of who is out and who has asked."""

    def __init__(self, event, rng):
        self.event, self.rng, self.asked = event, rng, set()
        self.tokens = dict(event.entries.values_list("number", "token"))

    def change_minds(self, still_in, most):
        out = sorted(self.tokens.keys() - still_in)
        for number in self.rng.sample(out, min(len(out), self.rng.randint(0, most))):
            self.asked ^= {number}
            cup.choose(self.event, PUBLIC, self.tokens[number], plays=number in self.asked)

    def crowd_joins(self, still_in):
        out = sorted(self.tokens.keys() - still_in)
        joining = self.rng.sample(out, self.rng.randint(0, len(out)))
        self.asked.update(joining)
        cup.join(self.event, REFEREE, *joining)

    def check(self):
        day = load_day(self.event)
        in_hall = day.hall_tables(day.current)
        seated = [entry.number for each in in_hall for entry in each.players.values()]
        numbers = [each.table.number for each in in_hall]
        assert (len(set(seated)), len(set(numbers))) == (len(seated), len(numbers))
        cup_tables = day.cup.round.seating if day.cup.round else []
        due = self.asked if len(self.asked) >= 3 else set()
        assert {number for each in cup_tables for number in each} == due
        assert {len(each) for each in cup_tables} <= ({len(due)} & {3, 7} or {4, 5, 6})


def a_day(slug, players, *, has_cup):
    event = make_event(slug, has_cup=has_cup)
    add_players(event, players + WAITING)
    event.entries.filter(number__gt=players).update(state="waiting", checked_in_at=None)
    guests, main, side = Guests(event, Random(players)), Random(1), Rehearsal(event, Random(2))
    if has_cup:
        for table, number in enumerate(guests.rng.sample(range(1, players + 1), 2), 2):
            hall.keep_table(event, ORGANISER, number, table)
    seatings = []
    while event.status != "finished":
        still_in = {entry.number for entry in load_day(event).field}
        is_cup_time = has_cup and seatings
        if is_cup_time:
            guests.crowd_joins(still_in)
            guests.change_minds(still_in, 2)
        stage = stages.draw(event, ORGANISER, seed=str(main.random()))
        stages.publish(event, ORGANISER, stage.pk)
        if is_cup_time:
            guests.check()
            guests.change_minds(still_in, 4)
            guests.check()
        clock.start(event, ORGANISER, stage.number)
        day = load_day(event)
        seatings.append(day.current.seating)
        for state in day.current.tables_as_drawn:
            Rehearsal(event, main).play_table(state.pk, enough=1)
        for state in day.cup.round.tables[:2] if day.cup.round else ():  # The rest stay open.
            side.play_table(state.pk, enough=1)
    return seatings, standings(event)


@pytest.mark.parametrize("players", [2, 6, 7, 8, 13, 37, 200, *LONG_RUN])
def test_the_cup_seats_all_who_ask_and_changes_nothing_in_the_main_tournament(players):
    assert a_day("with", players, has_cup=True) == a_day("without", players, has_cup=False)
