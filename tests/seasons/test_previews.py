"""Whose standing would change is shown first. The message, the log and the public page agree."""

import pytest

from tests.people import ORGANISER, SCORER, consenting, fields_of, go_ahead, refused, visitor
from tests.seasons.pages import messages_on, previewed, ranking, result, url
from tests.seasons.samples import DAY, a_game, a_table, member, play
from tournaments.core.consent import NO_CONSENT
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.services import members, seasons, striking, tables, timbes

BEFORE = ["1 Anna 10", "2 Biel 8", "3 Carla 2"]
KING = "King, game 1 (16 January 2026)"


@pytest.fixture
def king(season):
    """Worth 10, 6 and 2. Biel has 2 more from a game against a guest."""
    game = a_game(season, {"Anna": 5, "Biel": 0, "Carla": -5}, kind="King")
    member(season, "Pau", is_guest=True)
    a_game(season, places={"Pau": 1, "Biel": 2}, kind="Cul")
    return game


def members_ranking():
    return [row for row in ranking(visitor()) if "Pau" not in row]


def logged(season):
    return [str(each) for each in season.audit_entries.filter(code="season.standing-changed")]


CHANGES = {
    "strike-out": (
        lambda season, king: (url("strike-out", king.pk), None),
        [f"{KING} is struck out: Anna 5, Biel 0, Carla -5."],
        [
            "Biel: rank 2 → 1, points 8 → 2.",
            "Anna: rank 1 → –, points 10 → 0.",
            "Carla: rank 3 → –, points 2 → 0.",
        ],
        ["1 Biel 2"],
    ),
    "correction": (
        lambda season, king: (url("correct-result", king.pk), {"result_2": 9}),
        [],
        ["Biel: rank 2 → 1, points 8 → 12.", "Anna: rank 1 → 2, points 10 → 6."],
        ["1 Biel 12", "2 Anna 6", "3 Carla 2"],
    ),
    "direction": (
        lambda season, king: (url("change-kind", king.kind_id), {"high_wins": ""}),
        ["Every result of King that has scores is reversed: 1 in all."],
        ["Carla: rank 3 → 1, points 2 → 10.", "Anna: rank 1 → 3, points 10 → 2."],
        ["1 Carla 10", "2 Biel 8", "3 Anna 2"],
    ),
    "scale": (
        lambda season, king: (url("scoring"), {"scale_3": "7/6/2"}),
        [],
        ["Anna: rank 1 → 2, points 10 → 7.", "Biel: rank 2 → 1, points 8."],
        ["1 Biel 8", "2 Anna 7", "3 Carla 2"],
    ),
    "formula": (
        lambda season, king: (url("scoring"), {"ranking": "average", "minimum_games": 2}),
        [],
        [
            "Biel: rank 2 → 1, points 8.",
            "Anna: rank 1 → –, points 10.",
            "Carla: rank 3 → –, points 2.",
        ],
        ["1 Biel 8", "– Anna 10", "– Carla 2"],
    ),
    "guest": (
        lambda season, king: (url("change-member", member(season, "Biel").pk), {"is_guest": "on"}),
        [],
        ["Carla: rank 3 → 2, points 2.", "Biel: rank 2 → –, points 8."],
        ["1 Anna 10", "2 Carla 2", "– Biel 8"],
    ),
}


@pytest.mark.parametrize(("request_for", "notes", "lines", "after"), CHANGES.values(), ids=CHANGES)
def test_a_change_names_people_first(season, organiser, king, request_for, notes, lines, after):
    path, edits = request_for(season, king)
    asked = organiser.post(path, fields_of(organiser.get(path)) | edits if edits else {})
    assert previewed(asked) == notes + lines
    assert (members_ranking(), logged(season)) == (BEFORE, [])
    done = go_ahead(organiser, asked)
    assert any(" ".join(lines) in message for message in messages_on(done))
    assert (members_ranking(), logged(season)) == (after, lines)


def test_bringing_a_game_back_names_its_players_and_restores_the_standings(season, phone, king):
    striking.strike_out(season, SCORER, king.pk)
    asked = phone.post(url("bring-back", king.pk))
    assert previewed(asked) == [
        f"{KING} comes back: Anna 5, Biel 0, Carla -5.",
        "Anna: rank – → 1, points 0 → 10.",
        "Biel: rank 1 → 2, points 2 → 8.",
        "Carla: rank – → 3, points 0 → 2.",
    ]
    go_ahead(phone, asked)
    assert members_ranking() == BEFORE


def test_a_change_that_moves_nobody_asks_nothing(season, king):
    seasons.save_kind(season, ORGANISER, "Rei", True, king.kind_id, NO_CONSENT)
    seasons.change_scoring(season, ORGANISER, Formula(), {5: "5/4/3/2/1"}, NO_CONSENT)
    anna = {"name": "Aina", "is_guest": False, "is_active": False, "consent": NO_CONSENT}
    members.change_member(season, ORGANISER, member(season, "Anna").pk, **anna)
    assert (members_ranking(), logged(season)) == (["1 Aina 10", *BEFORE[1:]], [])


def test_a_preview_that_is_out_of_date_is_shown_anew(season, phone, king):
    asked = phone.post(url("strike-out", king.pk))
    a_game(season, places={"Anna": 1, "Carla": 2})
    assert "Anna: rank 1, points 20 → 10." in previewed(go_ahead(phone, asked))
    assert members_ranking()[0] == "1 Anna 20"


def test_a_long_preview_names_everybody_and_the_log_has_every_figure(season):
    for pair in range(7):
        a_game(season, places={f"W{pair}": 1, f"L{pair}": 2})
    change = (season, ORGANISER, Formula(), {2: "3/1"})
    asked = consenting(lambda consent=NO_CONSENT: seasons.change_scoring(*change, consent))
    assert asked.consequences[11:] == [
        "L4: rank 8, points 2 → 1.",
        "The standing also changes for: L5, L6.",
    ]
    assert logged(season)[-1] == "L6: rank 8, points 2 → 1."


def test_a_substitute_in_a_finished_game_is_previewed(season):
    game = a_table(season)
    play(game, *["12q 1 0 0"] * 4)
    players = [member(season, name) for name in ("Anna", "Pau", "Carla", "Dídac")]
    change = (season, SCORER, game.pk, players, "")
    asked = consenting(lambda consent=NO_CONSENT: tables.reseat(*change, consent))
    assert asked.consequences == [
        "Pau: rank – → 3, points 0 → 5.",
        "Biel: rank 3 → –, points 5 → 0.",
    ]


def test_closing_and_reopening_name_the_champion(season, organiser, king):
    with refused("stale"):
        seasons.reopen_season(season, ORGANISER)
    for name, line, is_closed in [
        ("close", "Anna becomes the champion.", True),
        ("reopen", "Anna is not the champion while the season is open.", False),
    ]:
        asked = organiser.post(url(name))
        assert previewed(asked) == [line]
        go_ahead(organiser, asked)
        assert ("♛</span> Anna" in visitor().get(url("season")).text) == is_closed


def test_cancelling_a_timba_names_those_who_were_ticked(season, organiser):
    timba = timbes.schedule(season, SCORER, DAY)
    timbes.take_attendance(season, SCORER, timba.pk, [member(season, "Biel").pk], "Anna")
    asked = organiser.post(url("cancel-timba", timba.pk))
    assert previewed(asked) == ["The list of who came is lost: Anna, Biel."]
    go_ahead(organiser, asked)
    assert not season.timbes.exists()


def test_a_correction_from_a_stale_tab_shows_the_one_that_it_replaces(season, phone, king):
    path = url("correct-result", king.pk)
    phone.post(path, result(season, {"Anna": 6, "Biel": 0, "Carla": -6}))
    asked = phone.post(path, result(season, {"Anna": 7, "Biel": 0, "Carla": -7}))
    assert previewed(asked) == [
        "King, game 1 has been corrected meanwhile. "
        "Yours replaces this result: Anna 6, Biel 0, Carla -6."
    ]
    go_ahead(phone, asked)
    assert king.kind.games.get(state="finished").seats.first().score == 7
    striking.strike_out(season, SCORER, king.kind.games.get(state="finished").pk)
    assert "changed this meanwhile" in phone.post(path, result(season, {"Anna": 1, "Biel": 0})).text


def test_an_erased_name_leaves_the_logged_standings(season, king):
    striking.strike_out(season, SCORER, king.pk)
    members.erase_member(season, ORGANISER, member(season, "Anna").pk)
    assert logged(season)[1] == "Former member: rank 1 → –, points 10 → 0."
