"""A final result or a paper sheet that is typed in twice counts once, unless a person says so."""

from datetime import timedelta

import pytest

from tests.people import SCORER, client_as, fields_of, go_ahead, visitor
from tests.seasons.pages import messages_on, previewed, ranking, result, seats, url
from tests.seasons.samples import DAY, NAMES, a_game, a_table, play, totals
from tournaments.seasons.services import striking, timbes

KING = {"Anna": 5, "Biel": 0, "Carla": -5}
MENDED = KING | {"Biel": 9}
SHEET = "25 1 0 0\n" * 4


@pytest.fixture
def timba(season):
    return timbes.schedule(season, SCORER, DAY)


def answer(client, question, choice, **more):
    fields = fields_of(question) | {"lookalike_choice": choice} | more
    return client.post(question.request["PATH_INFO"], fields, follow=True)


def standing(timba):
    return [(game.number, totals(game)) for game in timba.games.exclude(state="void")]


@pytest.fixture
def question(season, phone, timba):
    """Game 2 was saved. Its scorer went back, mended a number and saved again."""
    a_game(season, places={"Pau": 1, "Ona": 2}, scale="0/0")
    path = url("result", timba.pk)
    form = fields_of(phone.get(path))
    phone.post(path, form | result(season, KING), follow=True)
    return phone.post(path, form | result(season, MENDED))


def test_the_two_results_are_shown_side_by_side_and_nothing_is_saved(question, timba):
    assert "This looks like game 2." in question.text
    rows = [(str(name), *both) for name, *both in question.context["form"].question.rows]
    assert rows == [("Anna", 5, 5), ("Biel", 0, 9), ("Carla", -5, -5)]
    assert (question.text.count("≠"), fields_of(question)["result_2"]) == (1, ["9"])
    assert standing(timba)[1:] == [(2, [5, 0, -5])]


def test_keeping_saves_nothing(phone, question, timba):
    assert messages_on(answer(phone, question, "keep")) == [
        "King, game 2 (16 January 2026) stays as it was: Anna 5, Biel 0, Carla -5."
    ]
    assert timba.games.count() == 2


def test_replacing_keeps_the_number_and_names_those_who_move(phone, question, timba):
    asked = answer(phone, question, "replace")
    assert previewed(asked)[1:] == [
        "Biel: rank 2 → 1, points 6 → 10.",
        "Anna: rank 1 → 2, points 10 → 6.",
    ]
    go_ahead(phone, asked)
    assert standing(timba)[1:] == [(2, [5, 9, -5])]
    assert ranking(visitor())[:3] == ["1 Biel 10", "2 Anna 6", "3 Carla 2"]


def test_adding_counts_once_though_it_is_sent_again_or_by_a_second_phone(phone, question, timba):
    for _ in range(2):
        answer(phone, question, "add")
    assert "This looks like game 3." in answer(phone, question, "add", key="another").text
    assert standing(timba)[1:] == [(2, [5, 0, -5]), (3, [5, 9, -5])]


@pytest.mark.parametrize("choice", ["keep", "replace"])
def test_a_result_is_saved_if_the_game_that_it_looked_like_has_gone(
    season, phone, question, timba, choice
):
    striking.strike_out(season, SCORER, timba.games.get(number=2).pk)
    answer(phone, question, choice)
    assert standing(timba)[1:] == [(3, [5, 9, -5])]


def test_a_repeat_does_not_say_that_a_struck_out_game_is_saved(season, phone, timba):
    path, fields = url("result", timba.pk), result(season, KING) | {"key": "once"}
    phone.post(path, fields, follow=True)
    striking.strike_out(season, SCORER, timba.games.get().pk)
    assert messages_on(phone.post(path, fields, follow=True)) == ["This has been done already."]
    assert standing(timba) == []


@pytest.mark.parametrize(
    ("days_later", "scores", "kind", "is_asked"),
    [
        (0, dict(reversed(KING.items())), "King", True),
        (0, KING, "Pocha", True),
        (0, {"Aina": 5, "Biel": 0, "Carla": -5}, "King", True),
        (0, {"Anna": 50, "Biel": 10, "Carla": 30}, "Pocha", False),
        (7, KING, "King", True),
        (7, MENDED, "King", False),
    ],
)
def test_what_a_second_scorer_is_asked_about(season, phone, days_later, scores, kind, is_asked):
    a_game(season, KING, kind="King")
    timba = timbes.schedule(season, SCORER, DAY + timedelta(days=days_later))
    page = phone.post(url("result", timba.pk), result(season, scores, kind))
    assert ("This looks like game 1." in page.text) == is_asked
    assert page.status_code == (200 if is_asked else 302)


def test_a_result_entered_on_the_wrong_night_moves_when_it_is_replaced(season, phone, timba):
    wrong = a_game(season, KING, kind="King", day=DAY - timedelta(days=7))
    question = phone.post(url("result", timba.pk), result(season, KING))
    go_ahead(phone, answer(phone, question, "replace"))
    assert (standing(wrong.timba), standing(timba)) == ([], [(1, [5, 0, -5])])


def test_a_paper_sheet_that_two_scorers_type_in_counts_once(season, phone, timba):
    path, fields = url("paper", timba.pk), seats(season, NAMES[:4]) | {"deals": SHEET}
    phone.post(path, fields)
    other = client_as(season, "scorer")
    question = other.post(path, fields)
    assert f"{SHEET.strip()}\n</textarea>" in question.text
    kept = answer(other, question, "keep", deals=SHEET)
    assert kept.request["PATH_INFO"] == url("pad", timba.games.get().pk)
    assert (standing(timba), season.sheets.count()) == ([(1, [100, 4, 0, 0])], 1)


def test_a_paper_sheet_replaces_the_game_that_was_begun_on_the_pad(season, phone, timba):
    play(a_table(season), "12q 1 0 0")
    question = phone.post(url("paper", timba.pk), seats(season, NAMES[:4]) | {"deals": SHEET})
    asked = answer(phone, question, "replace", deals=SHEET)
    assert "this earlier result: Anna 25, Biel 1, Carla 0, Dídac 0." in previewed(asked)[0]
    go_ahead(phone, asked)
    assert standing(timba) == [(1, [100, 4, 0, 0])]
