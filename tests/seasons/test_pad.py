import re
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

import games
from tests.people import ORGANISER, SCORER, client_as, consenting, go_ahead, refused
from tests.seasons.samples import (
    DAY,
    NAMES,
    a_season,
    a_table,
    member,
    play,
    seating_of,
    taken,
    totals,
)
from tournaments.scoring.services import deals
from tournaments.seasons.services import members, paper, renuncis, striking, tables, timbes
from tournaments.seasons.state.figures import CorsFigures, cors_figures
from tournaments.seasons.state.sheet import state_of
from tournaments.seasons.state.standings import standings

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return a_season()


def points(season):
    return {each.member.name: each.points for each in standings(season)}


def fields(game, number, row):
    typed = taken(game, row)
    hearts = {f"hearts_{seat}": count or 0 for seat, count in typed.counts["hearts"].items()}
    return {"deal": number, "queen": typed.picks["queen"], **hearts}


@pytest.mark.parametrize(
    ("rows", "final", "earned"),
    [
        (["12q 1 0 0", "12q 0 1 0", "12q 0 1 0", "12q 0 1 0"], [100, 1, 3, 0], [2, 7, 5, 10]),
        (
            ["- 13q 0 0 0", "1 - 0 0 12q", "0 3 - 0 10q", "0 0 7 - 6q"],
            [1, 3, 33, 26, 93],
            [10, 8, 4, 6, 2],
        ),
        (
            ["- - 1 0 0 12q", "0 - - 1 0 12q", "0 11 - - 0 2q"],
            [0, 11, 1, 1, 0, 65],
            [9, 4, 6, 6, 9, 2],
        ),
        (
            ["- - - 13q 0 0 0", "0 - - - 0 3 10q", "2q 5 - - - 0 6"],
            [15, 5, 0, 0, 26, 29, 55],
            [6, 7, 9.5, 9.5, 5, 3, 2],
        ),
    ],
)
def test_a_game_ends_itself_at_its_tables_limit(season, rows, final, earned):
    game = a_table(season, len(final))
    play(game, *rows[:-1])
    assert (game.state, points(season)) == ("playing", {})
    play(game, rows[-1])
    assert (game.state, totals(game)) == ("finished", final)
    assert points(season) == dict(zip(NAMES, earned, strict=False))


@pytest.mark.parametrize(
    ("row", "number", "code"),
    [
        ("- 5 5q 5 0", 1, "hearts-sum"),
        ("- 5q 5 - -", 1, "hearts-sum"),
        ("1 4 4q 4 0", 1, "resting"),
        ("0q 4 4 4 1", 1, "resting"),
    ],
)
def test_an_impossible_deal_is_refused(season, row, number, code):
    game = a_table(season, 5)
    with refused(code):
        play(game, row, number=number)
    assert not game.sheet.deals.exists()


def test_a_renunci_counts_once_and_the_limit_waits_for_the_replay(season):
    game = a_table(season)
    play(game, *["12q 1 0 0"] * 3)
    anna = game.seats.first()
    renuncis.call_renunci(season, SCORER, game.pk, 4, anna.pk, was_false=True)
    with refused("entered-already"):
        renuncis.call_renunci(season, SCORER, game.pk, 4, anna.pk)
    assert (totals(game), points(season)) == ([101, 3, 0, 0], {})
    play(game, "0 0 1q -")
    assert (game.state, totals(game)) == ("finished", [101, 3, 14, 12])


def test_a_correction_that_ends_the_game_sooner_asks_first_and_keeps_later_deals(season):
    game = a_table(season)
    first = play(game, "0 12q 1 0")
    play(game, *["12q 1 0 0"] * 3, "0 0 1q 12")
    client = client_as(season, "scorer")
    url = reverse("seasons:change-deal", args=["club", game.pk, first.pk])
    asked = client.post(url, fields(game, 1, "12q 1 0 0"))
    assert "end with deal 4. Later deals that stay on the sheet, but do not count: 1." in asked.text
    assert totals(game) == [75, 28, 15, 12]
    go_ahead(client, asked)
    assert (totals(game), points(season)["Anna"]) == ([100, 4, 0, 0], 2)
    assert cors_figures(season, member(season, "Anna")) == CorsFigures(4, 100, 4, 0)

    undo = (season, SCORER, game.pk, state_of(game).counting(1).pk, taken(game, "0 12q 1 0"))
    assert "reopens" in consenting(deals.correct_deal, *undo).consequences[0]
    assert (totals(game), points(season)) == ([75, 28, 15, 12], {})


def test_two_phones_share_one_result_or_are_shown_both(season):
    game, phone = a_table(season), client_as(season, "scorer")
    url = reverse("seasons:pad", args=["club", game.pk])
    sent = [("a", "1q 2 3 7"), ("a", "1q 2 3 7"), ("b", "1q 2 3 7"), ("c", "1 2 3 7q")]
    answers = [
        phone.post(url, fields(game, 1, row), headers={"X-Queue-Key": key}).json()
        for key, row in sent
    ]
    assert [answer["outcome"] for answer in answers] == ["saved"] * 3 + ["conflict"]
    assert totals(game) == [14, 2, 3, 7]
    overview = client_as(season, "organiser").get(reverse("seasons:manage", args=["club"])).text
    assert re.findall(r"≠</td>\s*<td>(.*?)<", overview) == ["1", "20 (Q♠)"]
    second = state_of(game).disputes[0]
    phone.post(
        reverse("seasons:resolve-dispute", args=["club", game.pk, second.pk]), {"keep": "second"}
    )
    assert totals(game) == [1, 2, 3, 20]


def test_a_record_that_disagrees_replaces_the_result_only_with_consent(season):
    game = a_table(season)
    play(game, "13q 0 0 0")
    text = seating_of(game, 1).play(Random(1))
    asked = consenting(deals.enter_record, season, SCORER, game.pk, 1, text)
    assert "what was entered: Anna 0 (Q♠), Biel 26" in asked.consequences[0]
    assert tuple(totals(game)) == games.check(text).outcome != (0, 26, 26, 26)
    with refused("other-deal"):
        deals.enter_record(season, SCORER, game.pk, 2, text)


def test_a_change_of_seats_keeps_the_points_and_erasing_still_finds_the_record(season):
    game = a_table(season, 5)
    deal = deals.enter_record(season, SCORER, game.pk, 1, seating_of(game, 1).play(Random(1)))
    before, players = totals(game), [member(season, name) for name in NAMES[4::-1]]
    tables.reseat(season, SCORER, game.pk, players)
    assert list(state_of(game).totals.now) == totals(game) == before[::-1]
    members.erase_member(season, ORGANISER, players[-1].pk)
    deal.record.refresh_from_db()
    assert "players: Former member, Biel, Carla, Dídac, Èlia" in deal.record.text


def test_an_abandoned_game_gives_nothing_and_a_resumed_one_keeps_its_evening(season):
    game = a_table(season)
    play(game, *["12q 1 0 0"] * 3)
    tables.abandon(season, SCORER, game.pk)
    assert points(season) == {}
    tables.resume(season, SCORER, game.pk)
    assert timbes.at_tables(timbes.schedule(season, SCORER)).count() == 4
    play(game, "12q 1 0 0")
    striking.strike_out(season, SCORER, game.pk)
    assert points(season) == {}
    striking.bring_back(season, SCORER, game.pk)
    assert (points(season)["Anna"], game.timba.date) == (2, DAY)


def test_a_paper_sheet_is_typed_in_whole_or_not_at_all(season):
    timba = timbes.schedule(season, SCORER, DAY)
    table = (season, SCORER, timba.pk, [member(season, name) for name in NAMES[:4]])
    with refused("impossible-deal") as caught:
        paper.copy_sheet(*table, "13 13 0 0\n\n20 5 0 0")
    assert caught.value.message.startswith("Line 3")
    assert not timba.games.exists()
    game = paper.copy_sheet(*table, "13 13 0 0\n0 r 0 0\n39, 39, 26, 26", as_totals=True)
    assert (game.state, totals(game)) == ("suspended", [39, 39, 26, 26])


def test_taking_back_a_deal_takes_the_renuncis_after_it_and_their_disputes(season):
    game = a_table(season)
    deal = play(game, "13 0q 0 0")
    for seat in game.seats.all()[:2]:
        renuncis.call_renunci(season, SCORER, game.pk, 2, seat.pk)
    asked = consenting(deals.remove_deal, season, SCORER, game.pk, deal.pk)
    assert "Renunci, Anna +26" in asked.consequences[0]
    state = state_of(game)
    assert (totals(game), state.disputes, state.removed) == ([0, 0, 0, 0], [], [deal])
    deals.restore_deal(season, SCORER, game.pk, deal.pk)
    deals.restore_deal(season, SCORER, game.pk, state_of(game).removed[0].pk)
    assert totals(game) == [39, 13, 0, 0]


def test_only_the_last_deal_is_taken_back_and_only_to_its_own_number(season):
    game = a_table(season, 5)
    first, second = play(game, "- 13 0q 0 0"), play(game, "13 - 0q 0 0")
    with refused("not-the-last"):
        deals.remove_deal(season, SCORER, game.pk, first.pk)
    deals.remove_deal(season, SCORER, game.pk, second.pk)
    play(game, "0 - 0 13 0q")
    with refused("deal-changed"):
        deals.restore_deal(season, SCORER, game.pk, second.pk)


def test_two_results_are_not_two_deals_if_one_of_their_players_then_rests(season):
    game = a_table(season, 5)
    play(game, "- 13 0q 0 0")
    second = play(game, "- 0 0q 13 0", number=1)
    pad = client_as(season, "scorer").get(reverse("seasons:pad", args=["club", game.pk])).text
    assert ("Use the second" in pad, "They are two deals" in pad) == (True, False)
    with refused("resting"):
        deals.resolve_dispute(season, SCORER, game.pk, second.pk, "both")


def test_a_renunci_follows_its_player_to_another_seat(season):
    game = a_table(season)
    renuncis.call_renunci(season, SCORER, game.pk, 1, game.seats.first().pk)
    tables.reseat(season, SCORER, game.pk, [member(season, name) for name in NAMES[3::-1]])
    play(game, "13 0q 0 0")
    assert totals(game) == [13, 13, 0, 26]


def test_an_erased_scorers_name_leaves_the_deals_that_they_entered(season):
    game = a_table(season)
    link = members.make_scorer(season, ORGANISER, member(season, "Anna").pk)
    deals.enter_deal(season, replace(SCORER, name=link.name), game.pk, 1, taken(game, "13 0q 0 0"))
    members.erase_member(season, ORGANISER, member(season, "Anna").pk)
    assert game.sheet.deals.get().entered_by == "Former member"


def test_a_second_record_of_a_deal_replaces_the_first(season):
    game = a_table(season)
    for note in ("first", "second"):
        text = seating_of(game, 1).play(Random(1)) + f"# {note}"
        deals.enter_record(season, SCORER, game.pk, 1, text)
    assert season.records.get().text.endswith("second")
