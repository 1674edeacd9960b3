"""Two entries of the list become one, and nothing is lost unannounced."""

from random import Random

import pytest

from tests.people import ORGANISER, SCORER, client_of, go_ahead, refused, visitor
from tests.seasons.pages import previewed, ranking, url
from tests.seasons.samples import a_game, a_table, member, seating_of
from tournaments.core.services.staff import revoke
from tournaments.scoring.services import deals
from tournaments.seasons.services import members, striking, tables


@pytest.fixture
def anna(season):
    return member(season, "Anna")


@pytest.fixture
def double(season):
    return member(season, "Ana")


def works(link):
    return client_of(link).get(url("manage")).status_code == 200


def test_merging_a_member_into_a_guest_says_which_name_and_status_stay(season, organiser, anna):
    guest = member(season, "Ana", is_guest=True)
    members.change_member(season, ORGANISER, guest.pk, name="Ana", is_guest=True, is_active=False)
    a_game(season, places={"Anna": 1, "Biel": 2})
    asked = organiser.post(url("merge", anna.pk), {"keep": guest.pk})
    assert previewed(asked) == [
        "Stays: Ana (a guest, with no rank, no longer plays). Goes: Anna (a member). "
        ""
        "The club's organisers can split them again.",
        "A guest has no rank, so Anna leaves the ranking.",
        "Ana: rank –, points 0 → 10.",
        "Biel: rank 2 → 1, points 2.",
    ]
    assert ranking(visitor()) == ["1 Anna 10", "2 Biel 2"]
    go_ahead(organiser, asked)
    assert ranking(visitor()) == ["1 Biel 2", "– Ana 10"]


def test_a_struck_out_game_that_both_shared_is_kept(season, organiser, anna, double):
    game = a_table(season, ["Anna", "Ana", "Biel", "Carla"])
    deal = deals.enter_record(season, SCORER, game.pk, 1, seating_of(game, 1).play(Random(1)))
    striking.strike_out(season, SCORER, game.pk)
    asked = organiser.post(url("merge", double.pk), {"keep": anna.pk})
    assert previewed(asked)[1].endswith("cannot be brought back: 16 January 2026, Cors, game 1.")
    go_ahead(organiser, asked)
    assert list(map(str, game.seats.all())) == ["Anna", "Anna", "Biel", "Carla"]
    for path in (url("pad", game.pk), url("night", game.timba_id), deal.record.get_absolute_url()):
        assert organiser.get(path).status_code == 200
    with refused("player-twice"):
        striking.bring_back(season, SCORER, game.pk)
    with refused("game-stopped"):
        tables.reseat(season, SCORER, game.pk, [])
    members.merge_members(season, ORGANISER, anna.pk, member(season, "Biel").pk)
    members.erase_member(season, ORGANISER, member(season, "Biel").pk)
    deal.record.refresh_from_db()
    assert "players: Former member, Former member, Former member, Carla" in deal.record.text


def test_two_who_are_at_two_tables_are_not_merged(season, anna, double):
    a_table(season)
    a_table(season, ["Ana", "Pau", "Ona", "Iu"])
    with refused("at-another-table"):
        members.merge_members(season, ORGANISER, double.pk, anna.pk)


def test_of_two_scorers_links_one_stays_and_revoking_it_leaves_none(
    season, organiser, anna, double
):
    links = [members.make_scorer(season, ORGANISER, each.pk) for each in (anna, double)]
    asked = organiser.post(url("merge", double.pk), {"keep": anna.pk})
    assert previewed(asked)[1] == "The scorer's link of Ana stops working."
    go_ahead(organiser, asked)
    assert list(map(works, links)) == [True, False]
    revoke(season, ORGANISER, member(season, "Anna").scorer_id)
    assert list(map(works, links)) == [False, False]


def test_the_duplicates_link_passes_to_a_member_who_has_none(season, anna, double):
    link = members.make_scorer(season, ORGANISER, double.pk)
    members.merge_members(season, ORGANISER, double.pk, anna.pk)
    kept = member(season, "Anna").scorer
    assert (kept, kept.name, works(link)) == (link, "Anna", True)


def test_erasing_finds_the_links_and_the_acts_of_earlier_names(season, anna, double):
    for each in (anna, double):
        client_of(members.make_scorer(season, ORGANISER, each.pk)).post(url("tonight"))
        season.timbes.all().delete()
    members.merge_members(season, ORGANISER, double.pk, anna.pk)
    members.change_member(season, ORGANISER, anna.pk, name="Aina", is_guest=False, is_active=True)
    members.erase_member(season, ORGANISER, anna.pk)
    log = [f"{entry.actor} {entry} {entry.differences}" for entry in season.audit_entries.all()]
    text = " ".join([*log, *map(str, season.staff.all())])
    assert [name for name in ("Anna", "Ana", "Aina") if name in text] == []


@pytest.mark.parametrize("name", ["merge", "change-member"])
def test_back_after_a_merge_leads_to_the_list(season, organiser, anna, double, name):
    members.merge_members(season, ORGANISER, double.pk, anna.pk)
    answer = organiser.get(url(name, double.pk), follow=True)
    assert answer.redirect_chain == [(url("members"), 302)]
    assert "This person is no longer on the list." in answer.text
