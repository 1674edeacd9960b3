"""What the papers say."""

from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from tests.knockout.samples import (
    finish_stage,
    finished_event,
    open_stage,
    play,
    seated_event,
    table,
)
from tests.people import ORGANISER, client_as, refused
from tests.registration.samples import add_players, make_event
from tests.seasons.samples import a_played_season, a_season, a_table
from tournaments.core.components import qr
from tournaments.knockout.services import stages
from tournaments.knockout.state import load_day
from tournaments.printing.papers import club, cukas, diplomas, entries
from tournaments.registration.models import Entry
from tournaments.registration.services import cash, ledger
from tournaments.registration.services.entries import register_online

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_pango")]


def words(event, address):
    html = client_as(event, "organiser").get(address).text
    return " ".join(strip_tags(html.replace("<", " <").replace("&nbsp;", " ")).split())


def test_each_score_sheet_carries_its_own_tables_code_until_it_is_confirmed():
    event = seated_event(8)
    client = client_as(event, "referee")
    sheets = client.get("/events/cup/papers/sheets/1/").text.split("<section")[1:]
    codes = [qr(f"http://testserver{table(event, n).table.pass_url()}") for n in (1, 2)]
    assert [[code in sheet for code in codes] for sheet in sheets] == [[True, False], [False, True]]
    finish_stage(event)
    assert "<svg" not in client.get("/events/cup/papers/sheets/1/").text


def test_a_sheet_printed_during_play_has_the_deals_so_far_and_room_for_more():
    event = seated_event(8)
    play(event, table(event), [4, 1, 2, 3], *[[1, 2, 3, 4]] * 11)
    first, more, _other_table = cukas.score_sheets(event, ORGANISER, 1)
    assert first.facts["rows"][0] == (1, [2, 3, 4, 1])
    assert more.facts["rows"][0] == (13, [])


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        ({}, "5 → 0/1/2/3/4; 4 → 0/1/2/3."),
        ({"scoring": "loser"}, "The loser of a deal gets 1."),
        (
            {
                "scoring": "custom",
                "custom_points": {str(n): [0] * (n - 2) + [2, 9] for n in range(2, 8)},
            },
            "5 → 0/0/0/2/9; 4 → 0/0/2/9.",
        ),
    ],
)
def test_a_score_sheet_states_the_events_own_rules(settings, rule):
    text = words(seated_event(10, stage_minutes=25, **settings), "/events/cup/papers/sheets/1/")
    assert rule in text
    assert "Minutes of play: 25." in text
    assert "Fewer deals lost comes first" in text


def test_the_finals_sheet_gives_each_loser_a_place():
    event = seated_event(4)
    state = play(event, table(event), [2])
    (sheet,) = cukas.score_sheets(event, ORGANISER, 1)
    assert sheet.facts["rows"] == [(4, list(state.players.values())[1]), (3, None), (2, None)]


def test_a_draft_is_never_printed():
    event = make_event()
    add_players(event, 8)
    stages.draw(event, ORGANISER)
    for paper in (cukas.seating, cukas.score_sheets):
        with refused("too-early"):
            paper(event, ORGANISER, 1)


def test_lists_follow_the_latvian_alphabet():
    event = seated_event(["Dace", "Čarlzs", "Cita", "Āris"])
    (column,) = cukas.seating(event, ORGANISER, 1)[0].facts["columns"]
    assert [str(seat.entry) for seat in column] == ["Āris", "Cita", "Čarlzs", "Dace"]


def test_there_is_a_blank_sheet_for_every_table_still_to_be_drawn():
    event = make_event()
    add_players(event, 37)

    def blanks():
        return [sheet.template for sheet in cukas.power_cut(event, ORGANISER)[1:]]

    assert blanks() == ["cukas"] * (7 + 4 + 2 + cukas.SPARE_SHEETS) + ["cukas_final"]
    open_stage(event)
    assert blanks() == ["cukas"] * (4 + 2 + cukas.SPARE_SHEETS) + ["cukas_final"]
    guide = words(event, "/competitions/cup/papers/power-cut/")
    assert "2 21 1 × 6 + 3 × 5 12 3 12 2 × 6 6 Final 6 1 × 6" in guide


def test_the_door_list_shows_debts_and_the_queue_but_no_contact_details():
    event = make_event(capacity=2)
    for name in ("Biel", "Anna", "Zane", "Aija"):
        register_online(event, ORGANISER, Entry(name=name, email="secret@example.com"))
    ledger.take_fee(event, ORGANISER, event.entries.get(name="Biel").pk)
    text = words(event, "/competitions/cup/papers/door-list/")
    assert "Anna Online 2 2.00 Ls ☐ ☐ Biel Online 1 Paid" in text
    assert text.index("Waiting list") < text.index("Zane") < text.index("Aija")
    assert "secret" not in text


def test_the_cash_report_sets_counted_against_expected():
    event = make_event()
    anna, biel, carla, _debtor = add_players(event, 4)
    upe = event.desks.get(name="Upe")
    for entry in (anna, biel):
        ledger.take_fee(event, ORGANISER, entry.pk, upe.pk)
    cash.hand_over(event, ORGANISER, upe.pk, Decimal(4), Decimal("3.50"))
    ledger.take_fee(event, ORGANISER, carla.pk)
    text = words(event, "/competitions/cup/papers/cash/").replace(" Ls", "")
    assert "Upe 0.00 4.00 3.50 -0.50 0.00" in text
    assert "Total 0.00 6.00 3.50 -0.50 2.00" in text
    assert "not paid: 1. They owe: 2.00." in text
    assert len(entries.cash_report(event, ORGANISER)) == 3


def test_a_reversed_receipt_says_that_it_is_void():
    event = make_event()
    payment = ledger.take_fee(event, ORGANISER, add_players(event, 1)[0].pk)
    ledger.reverse(event, ORGANISER, payment.pk)
    assert "this receipt is void" in words(event, f"/events/cup/papers/receipts/{payment.pk}/")


def test_a_cors_sheet_has_the_resting_seats_the_dealer_and_the_passes():
    six = club.blank_cors_sheets(a_season(), ORGANISER)[2].facts
    assert (six["limit"], len(six["rows"])) == (65, 16)
    _deal, direction, boxes = six["rows"][1]
    assert direction == "right"
    assert [box.rests for box in boxes] == [False, True, True, False, False, False]
    assert [box.deals for box in boxes].index(True) == 1
    assert [box.passes_to for box in boxes] == [6, None, None, 1, 4, 5]


def test_a_games_sheet_has_its_names_deals_and_renuncis():
    season = a_season()
    game = a_table(season, 5)
    game.sheet.deals.create(number=1, result={"points": [None, 13, 5, 8, 0], "queen": 2})
    game.sheet.deals.create(number=2, result={"points": [1, None, 20, 2, 3], "queen": 3})
    game.sheet.deals.create(number=2, penalty=1, result={"seat": 2})
    text = words(season, f"/seasons/club/papers/games/{game.pk}/")
    # Each box reads: the total so far, the seat passed to, the deal's points.
    assert "1 left ♦ rests 13 →3 13 5 →4 5 8 →5 8 0 →2 0" in text
    assert "2 right 1 →5 1 ♦ rests 25 →1 20 10 →3 2 3 →4 3" in text
    assert "Biel +26" in text


def test_results_are_provisional_and_diplomas_wait_until_there_is_a_champion():
    event = seated_event(8)
    assert cukas.results(event, ORGANISER)[0].title == "Provisional results"
    for competition in (event, a_played_season()):
        with refused("too-early"):
            diplomas.for_the_best(competition, ORGANISER)


def test_finalists_get_their_place_and_the_others_thanks():
    event = finished_event(9)
    everybody = [sheet.facts for sheet in diplomas.for_everybody(event, ORGANISER)]
    assert [facts["rank"] for facts in everybody] == [1, 2, 3, 4, 5, 6, None, None, None]
    assert everybody[0]["name"] == load_day(event).champion.name
    assert len(diplomas.for_the_best(event, ORGANISER)) == 6


def test_a_closed_seasons_first_three_get_diplomas_dated_its_last_game():
    season = a_played_season()
    season.status = season.Status.FINISHED
    season.save()
    text = words(season, "/competitions/club/papers/diplomas/")
    assert "Biel Champion among 6 players 1 13 February 2026" in text
    assert "Anna Third place" in text
    assert "Llorenç" not in text
