"""A button acts once, and only on what its page showed."""

from functools import partial

import pytest

from tests.knockout.buttons import agree, button, told, url, words
from tests.knockout.samples import confirm, play, seated_event, seats, table
from tests.people import ORGANISER, REFEREE, client_as, fields_of
from tests.registration.samples import add_players, make_event
from tournaments.knockout.services import clock, departures, seating, stages, tables
from tournaments.knockout.state import load_day

STALE = "This changed after you opened the page, so nothing was done. Look again."


def assert_refused(event, *buttons):
    logged = event.audit_entries.count()
    assert [told(each()) for each in buttons] == [STALE] * len(buttons)
    assert event.audit_entries.count() == logged


def test_a_draft_that_was_changed_in_another_tab_is_left_alone():
    event = make_event()
    add_players(event, 8)
    organiser = client_as(event, "organiser")
    first_draw = button(organiser, "plan", "draw")
    draft = stages.draw(event, ORGANISER)
    shown = [
        button(organiser, "seating", *each)
        for each in [("draw",), ("discard",), ("publish", draft.pk)]
    ]
    reseat = button(organiser, "seating", "reseat")
    seating.swap(event, ORGANISER, 1, 2)
    assert_refused(event, first_draw, *shown, lambda: reseat(players=[1, 2]))
    add_players(event, ["Late"])
    repair = button(organiser, "seating", "repair")
    add_players(event, ["Later"])
    assert_refused(event, repair)


def test_the_clocks_buttons_act_once_and_not_on_a_later_pause():
    event = seated_event(8)
    organiser, table_id = client_as(event, "organiser"), table(event).pk
    clock.start(event, ORGANISER, 1)
    pause = button(organiser, "control", "pause", 1)
    clock.pause(event, ORGANISER, 1)
    resume = button(organiser, "control", "resume", 1)
    clock.resume(event, ORGANISER, 1)
    assert_refused(event, pause)
    clock.pause(event, ORGANISER, 1)
    extend = button(organiser, url("pad", table_id), "extend", table_id)
    assert [told(extend()), told(extend())] == ["", ""]
    assert_refused(event, resume, lambda: extend(key="another phone's"))
    assert (table(event).table.extra_seconds, load_day(event).current.clock.is_paused) == (
        300,
        True,
    )


def test_a_tie_is_not_settled_once_the_table_has_played_on():
    event = seated_event(8)
    deals = [1, 2, 3, 4], [1, 2, 4, 3]
    state, referee = play(event, table(event), *deals), client_as(event, "referee")
    lots = button(referee, url("pad", state.pk), "tie-lot", state.pk)
    address = url("tie", state.pk)
    order = dict(zip(["place1", "place2"], seats(state, 4, 3), strict=True))
    deciding = fields_of(referee.get(address)) | order
    play(event, state, *deals)
    assert_refused(event, lots)
    refusal = referee.post(address, deciding)
    assert (STALE in words(refusal), table(event).tie_break) == (True, None)
    referee.post(address, fields_of(refusal))
    assert table(event).ranking.through == seats(state, 1, 2, 4)
    undo = button(referee, url("pad", state.pk), "tie-undo", state.pk)
    tables.undo_tie_break(event, REFEREE, state.pk)
    assert told(undo()) == "No tie has been settled at this table."


def a_publishing(event):
    def once_more():
        stages.take_back(event, ORGANISER, 1)
        stages.publish(event, ORGANISER, load_day(event).draft.stage.pk)

    return url("take-back", 1), once_more


def a_confirmation(event):
    state = play(event, table(event), [1, 2, 3, 4])
    confirm(event, state)

    def once_more():
        tables.reopen(event, REFEREE, state.pk)
        confirm(event, play(event, state, [1, 2, 3, 4]))

    return url("reopen", state.pk), once_more


def a_tie_break(event):
    state = play(event, table(event), [1, 2, 3, 4], [1, 2, 4, 3])
    settle = partial(tables.settle_by_lot, event, REFEREE, state.pk, "seed")
    settle()

    def once_more():
        tables.undo_tie_break(event, REFEREE, state.pk)
        settle()

    return url("tie-undo", state.pk), once_more


def a_withdrawal(event):
    departures.withdraw(event, ORGANISER, 1)

    def once_more():
        departures.reinstate(event, ORGANISER, 1)
        departures.withdraw(event, ORGANISER, 1)

    return url("reinstate", 1), once_more


@pytest.mark.parametrize("done", [a_publishing, a_confirmation, a_tie_break, a_withdrawal])
def test_agreeing_to_an_undo_does_not_undo_the_same_thing_done_again(done):
    event = seated_event(8)
    organiser, (undo, once_more) = client_as(event, "organiser"), done(event)
    preview = organiser.post(undo)
    once_more()
    logged = event.audit_entries.count()
    again = agree(organiser, preview)
    assert "Something has changed meanwhile. Read this again." in words(again)
    assert event.audit_entries.count() == logged
    assert told(agree(organiser, again)).startswith("You agreed to this")
