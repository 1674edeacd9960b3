"""A scorer's night, through its pages."""

from dataclasses import replace
from random import Random

import pytest

from tests.people import ORGANISER, SCORER, client_as, client_of, go_ahead, refused
from tests.seasons.pages import seats, url
from tests.seasons.samples import (
    DAY,
    NAMES,
    a_game,
    a_table,
    member,
    play,
    seating_of,
    totals,
)
from tournaments.core.access import QUEUE_HEADER
from tournaments.seasons.names import short_name
from tournaments.seasons.services import members, renuncis, seasons, striking, tables, timbes
from tournaments.seasons.state.sheet import state_of

pytestmark = pytest.mark.django_db


def state(game):
    game.refresh_from_db()
    return game.state


def test_a_guest_with_a_members_name_is_added_once_the_scorer_says_it_is_another(season, phone):
    timba, anna = timbes.schedule(season, SCORER), member(season, "Anna")
    night, ticked = url("night", timba.pk), {"present": anna.pk, "guest": "Anna"}
    assert "is_namesake" not in phone.get(night).text
    assert "is_namesake" in phone.post(night, ticked).text
    assert not timba.present.exists()
    page = phone.post(night, ticked | {"is_namesake": "on"}, follow=True)
    assert "Anna #2 (guest)" in page.text
    assert timba.present.count() == 2


def test_somebody_who_has_played_and_gone_home_is_left_out_of_the_next_draw(season, phone):
    game = a_table(season, day=season.tonight)
    play(game, *["12q 1 0 0"] * 4)
    staying = [member(season, name) for name in NAMES[1:5]]
    phone.post(url("night", game.timba_id), {"present": [each.pk for each in staying]})
    assert timbes.waiting(game.timba) == staying


def test_a_table_is_opened_and_its_players_keep_their_points_in_new_seats(season, phone):
    timba = timbes.schedule(season, SCORER)
    phone.post(url("open-table", timba.pk), seats(season, NAMES[:4]))
    game = timba.games.get()
    play(game, "1 2 3 7q")
    phone.post(url("reseat", game.pk), seats(season, ["Dídac", "Biel", "Èlia", "Anna"]))
    assert [(str(seat), seat.score) for seat in game.seats.all()] == [
        ("Dídac", 20),
        ("Biel", 2),
        ("Èlia", 3),
        ("Anna", 1),
    ]


def test_a_paper_sheet_with_a_fault_keeps_what_was_typed(season, phone):
    timba = timbes.schedule(season, SCORER, DAY)
    table = seats(season, NAMES[:5])
    page = phone.post(url("paper", timba.pk), table | {"deals": "- 5 0 13 9"})
    assert "Line 1" in page.text
    assert "- 5 0 13 9</textarea>" in page.text
    phone.post(url("paper", timba.pk), table | {"deals": "- 5 0 13 8\nR - 0 0 0\n26 - 26 0 26"})
    assert totals(timba.games.get()) == [52, 5, 26, 13, 34]


@pytest.mark.parametrize(
    ("presses", "expected"),
    [
        ([], "playing"),
        (["suspend"], "suspended"),
        (["abandon"], "abandoned"),
        (["suspend", "resume"], "playing"),
    ],
)
def test_a_game_that_is_struck_out_comes_back_as_it_was(season, phone, presses, expected):
    game = a_table(season, day=season.tonight)
    for press in presses:
        phone.post(url(press, game.pk))
    go_ahead(phone, phone.post(url("strike-out", game.pk)))
    assert state(game) == "void"
    go_ahead(phone, phone.post(url("bring-back", game.pk)))
    assert state(game) == expected


def test_a_timba_is_not_cancelled_from_under_a_game_that_can_be_brought_back(season):
    game = a_game(season, {"Anna": 1, "Biel": 2})
    striking.strike_out(season, SCORER, game.pk)
    with refused("timba-has-games"):
        timbes.cancel_timba(season, ORGANISER, game.timba_id)
    striking.bring_back(season, SCORER, game.pk)
    assert state(game) == "finished"


def test_a_renunci_is_withdrawn(season, phone):
    game = a_table(season)
    renunci = renuncis.call_renunci(season, SCORER, game.pk, 1, game.seats.first().pk)
    phone.post(url("remove-deal", game.pk, renunci.pk))
    assert totals(game) == [0, 0, 0, 0]


def test_the_first_of_two_results_is_kept(season, phone):
    game = a_table(season)
    play(game, "13 0q 0 0")
    rival = play(game, "0 0 13 0q", number=1)
    assert url("resolve-dispute", game.pk, rival.pk) in phone.get(url("pad", game.pk)).text
    phone.post(url("resolve-dispute", game.pk, rival.pk), {"keep": "first"})
    assert (totals(game), state_of(game).disputes) == ([13, 13, 0, 0], [])


@pytest.mark.parametrize(
    ("choice", "expected"),
    [("first", [101, 3, 0, 0]), ("second", [75, 29, 0, 0]), ("both", [101, 29, 0, 0])],
)
def test_two_versions_of_a_renunci_wait_for_a_choice(season, phone, choice, expected):
    game = a_table(season)
    anna, biel, *_ = game.seats.all()
    for key, seat in enumerate([anna, biel, biel]):
        call = {"deal": 1, "seen": 0, "seat": seat.pk}
        answer = phone.post(url("renunci", game.pk), call, headers={QUEUE_HEADER: str(key)})
    assert answer.json()["outcome"] == "conflict"
    assert totals(game) == [26, 0, 0, 0]
    for path in (url("manage"), url("night", game.timba_id)):
        assert phone.get(path).text.count('class="versions"') == 1
    play(game, *["12q 1 0 0"] * 3)
    with refused("disputed"):
        seasons.close_season(season, ORGANISER)
    (dispute,) = state_of(game).disputes
    answer = phone.post(url("resolve-dispute", game.pk, dispute.pk), {"keep": choice})
    if choice == "second":  # Anna is then short of the limit, so the game reopens.
        go_ahead(phone, answer)
    assert (totals(game), state_of(game).disputes) == (expected, [])


def test_a_record_of_another_deal_is_refused_above_the_cards(season, phone):
    game = a_table(season)
    page = phone.post(
        url("record", game.pk, 1), {"text": replace(seating_of(game, 1), number=2).header}
    ).text
    assert page.index("This record is not of this deal") < page.index("data-recorder")


def test_first_names_serve_unless_two_at_the_table_share_one():
    table = ["Anna Puig", "Èlia Roca", "Elia Mas", "Biel", "Biel #2"]
    assert [short_name(name, table) for name in table] == ["Anna", *table[1:]]


def test_a_dispute_holds_up_its_own_nights_draw_only(season, phone):
    old, game = a_table(season), a_table(season, ["Pau", "Ona", "Jan", "Iu"], season.tonight)
    for each in (old, game):
        play(each, "13 0q 0 0")
        rival = play(each, "0 0 13 0q", number=1)
    timbes.take_attendance(season, SCORER, game.timba_id, seats(season, NAMES[:4]).values())
    with refused("disputed"):
        tables.draw_tables(season, SCORER, game.timba_id, [4], Random(1))
    phone.post(url("resolve-dispute", game.pk, rival.pk), {"keep": "first"})
    assert len(tables.draw_tables(season, SCORER, game.timba_id, [4], Random(1))) == 1


@pytest.mark.parametrize("stop", [tables.abandon, striking.strike_out])
def test_a_deal_sent_to_a_stopped_game_holds_up_the_closing_until_it_is_dropped(
    season, phone, stop
):
    game = a_table(season, day=season.tonight)
    stop(season, SCORER, game.pk)
    first = game.seats.first().pk
    deal = {"deal": 1, "after": "", "queen": first, f"hearts_{first}": 13}
    phone.post(url("pad", game.pk), deal, headers={QUEUE_HEADER: "late"})
    assert tables.draw_tables(season, SCORER, game.timba_id, [4], Random(1))
    tables.abandon(season, SCORER, game.timba.games.last().pk)
    with refused("disputed"):
        seasons.close_season(season, ORGANISER)
    organiser = client_as(season, "organiser")
    drop = url("resolve-dispute", game.pk, game.sheet.deals.get().pk)
    assert drop in organiser.get(url("manage")).text
    organiser.post(drop, {"keep": "first"})
    seasons.close_season(season, ORGANISER)
    assert season.is_closed


def test_an_erased_scorers_name_leaves_a_deal_that_found_no_place(season):
    link = members.make_scorer(season, ORGANISER, member(season, "Anna").pk)
    client_of(link).post(url("pad", a_table(season).pk), {"deal": 1}, headers={QUEUE_HEADER: "a"})
    assert season.unplaced_deals.get().entered_by == "Anna"
    members.erase_member(season, ORGANISER, member(season, "Anna").pk)
    assert season.unplaced_deals.get().entered_by == "Former member"


def test_the_list_of_nights_is_kept_for_off_line_use_and_links_each_pad(season, phone):
    game = a_table(season, day=season.tonight)
    page = phone.get(url("manage"))
    assert page["Cache-Control"] == "private, no-cache"
    assert f'data-list="{url("manage")}"' in page.text
    assert f'href="{url("pad", game.pk)}"' in page.text
