"""A table's record while others change the sheet, and its replay afterwards."""

import re
from random import Random

import pytest
from django.urls import reverse

import games
from tests.knockout.samples import play, seated_event, seating_of, seats, table
from tests.people import REFEREE, SCORER, client_as, fields_of, go_ahead
from tests.seasons import samples as club
from tournaments.scoring.models import Deal
from tournaments.scoring.services import deals
from tournaments.seasons.pad import GamePad


@pytest.fixture
def event(db):
    return seated_event(12)


@pytest.fixture
def referee(event):
    return client_as(event, "referee")


def address(state, number):
    return reverse("knockout:record", args=["cup", state.pk, number])


def begin(client, state, number):
    """Opens a deal's page, and returns its form with a whole record in it."""
    text = seating_of(state, number).play(Random(1))
    return fields_of(client.get(address(state, number))) | {"text": text, "file": ""}


def choices(page):
    found = re.findall(r'name="chosen"\s+value="(\w+)"[^>]*>\s*([^<:]+)', page.text)
    return {label: value for value, label in found}


def recorded(event):
    return [deal.record_id is not None for deal in table(event).deals]


def correct_the_first(event, state):
    deals.correct_deal(event, REFEREE, state.pk, state.deals[0].pk, seats(state, 6, 5, 4, 3, 2, 1))


def remove_the_first(event, state):
    deals.remove_deal(event, REFEREE, state.pk, state.deals[0].pk)


IN_ORDER = [1, 2, 3, 4, 5, 6]
GREEN_VERDICT = re.compile(r'notice success"[^>]*>\s*<strong>Valid')


def test_a_record_sent_twice_is_one_deal_and_asks_nothing(event, referee):
    state = play(event, table(event), IN_ORDER)
    form = begin(referee, state, 2)
    assert [referee.post(address(state, 2), form).status_code for _ in range(2)] == [302, 302]
    assert recorded(event) == [False, True]


@pytest.mark.parametrize(
    ("change", "offered", "saved"),
    [
        (correct_the_first, ["A new one", "Deal 1"], [False, True]),
        (remove_the_first, ["A new one"], [True]),
    ],
)
def test_after_an_earlier_deal_has_changed_it_asks_and_is_saved_with_its_own_dealer(
    event, referee, change, offered, saved
):
    state = play(event, table(event), IN_ORDER)
    form = begin(referee, state, 2)
    change(event, state)
    assert seating_of(table(event), len(saved)).number != games.read(form["text"]).dealer
    asked = referee.post(address(state, 2), form)
    assert (list(choices(asked)), any(recorded(event))) == (offered, False)
    for _ in range(2):
        answer = referee.post(address(state, 2), form | {"chosen": choices(asked)["A new one"]})
        assert answer.status_code == 302
    assert recorded(event) == saved


@pytest.mark.parametrize(("choice", "saved"), [("Deal 1", [True]), ("A new one", [False, True])])
def test_the_same_result_entered_meanwhile_is_asked_about(event, referee, choice, saved):
    state = table(event)
    form = begin(referee, state, 1)
    play(event, state, games.check(form["text"]).outcome)
    asked = referee.post(address(state, 1), form)
    assert recorded(event) == [False]
    referee.post(address(state, 1), form | {"chosen": choices(asked)[choice]})
    assert recorded(event) == saved


def test_a_choice_that_has_gone_stale_is_asked_again_and_replacing_needs_consent(event, referee):
    state = table(event)
    form = begin(referee, state, 1)
    play(event, state, IN_ORDER)
    stale = choices(referee.post(address(state, 1), form))["A new one"]
    play(event, state, IN_ORDER)
    again = choices(referee.post(address(state, 1), form | {"chosen": stale}))
    assert list(again) == ["A new one", "Deal 2", "Deal 1"]
    preview = referee.post(address(state, 1), form | {"chosen": again["Deal 2"]})
    assert recorded(event) == [False, False]
    go_ahead(referee, preview)
    assert recorded(event) == [False, True]


def test_later_deals_do_not_disturb_the_record_of_an_earlier_one(event, referee):
    text = seating_of(table(event), 1).play(Random(1))
    state = play(event, table(event), games.check(text).outcome)
    form = begin(referee, state, 1)
    play(event, state, IN_ORDER)
    referee.post(address(state, 1), form)
    assert recorded(event) == [True, False]


def test_a_cors_record_outlives_the_taking_back_of_the_deal_before(db):
    season = club.a_season()
    game, scorer = club.a_table(season), client_as(season, "scorer")
    first, path = club.play(game, "5 0 8q 0"), reverse("seasons:record", args=["club", game.pk, 2])
    text = GamePad(season, SCORER, game.pk).seating(2).play(Random(1))
    form = fields_of(scorer.get(path)) | {"text": text, "file": ""}
    deals.remove_deal(season, SCORER, game.pk, first.pk)
    scorer.post(path, form | {"chosen": choices(scorer.post(path, form))["A new one"]})
    deal = Deal.objects.get(state=Deal.State.COUNTS)
    assert (deal.number, deal.result["points"]) == (1, list(games.check(text).outcome))
    assert re.search(
        r"<h1>\s*16 January 2026, .*· Deal 1", scorer.get(deal.record.get_absolute_url()).text
    )


def test_a_deal_that_the_table_has_not_reached_does_not_open(event, referee):
    state = play(event, table(event), IN_ORDER)
    page = referee.get(address(state, 99), follow=True)
    assert page.redirect_chain == [(address(state, 2), 302)]
    assert "This table has no deal 99." in page.text
    assert "Deal 99" not in page.text


@pytest.mark.parametrize(
    ("change", "warning"), [(correct_the_first, "was corrected"), (remove_the_first, "was removed")]
)
def test_a_replay_names_its_table_leads_back_and_says_when_it_no_longer_counts(
    event, client, change, warning
):
    state = table(event)
    deal = deals.enter_record(event, REFEREE, state.pk, 1, seating_of(state, 1).play(Random(1)))
    path, origin = deal.record.get_absolute_url(), "/events/cup/stages/1/"
    page = client.get(path, headers={"Referer": origin}).text
    assert "Stage 1, Table 1 · Deal 1" in page
    assert f'href="{origin}"' in page
    assert (bool(GREEN_VERDICT.search(page)), "no longer counts" in page) == (True, False)
    change(event, table(event))
    page = client.get(path).text
    assert (bool(GREEN_VERDICT.search(page)), warning in page) == (False, True)
