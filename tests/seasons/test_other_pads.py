"""Pocha, King, Chinchón and the plain pad: through their forms, on paper, and in the records."""

import pytest
from django.urls import reverse

from games.registry import GAMES
from games.rules import Typed
from tests.people import ORGANISER, SCORER, fields_of, go_ahead, refused, submit, visitor
from tests.seasons.pages import previewed, ranking, seats, url
from tests.seasons.samples import DAY, NAMES, a_game, a_pad, member, totals
from tournaments.clubs.state.history import history_of
from tournaments.clubs.state.records import records
from tournaments.printing import pdf
from tournaments.seasons.models import Game
from tournaments.seasons.services import paper, renuncis, seasons, tables, timbes
from tournaments.seasons.state.sheet import state_of


def fields(game, **rows):
    """From `points="12 - 0"`. A dash is left empty."""
    ids = list(game.seats.values_list("pk", flat=True))
    return {
        f"{name}_{pk}": "" if cell == "-" else cell
        for name, row in rows.items()
        for pk, cell in zip(ids, row.split(), strict=True)
    }


def enter(phone, game, extra=None, **rows):
    typed = {"deal": state_of(game).next_number, **fields(game, **rows), **(extra or {})}
    return phone.post(url("pad", game.pk), typed, follow=True)


def correct(phone, game, number, **rows):
    address = url("change-deal", game.pk, state_of(game).counting(number).pk)
    return phone.post(address, {"deal": number, **fields(game, **rows)}, follow=True)


def problems(page):
    return page.context["form"].problems


def from_paper(season, kind, players, text, as_totals=False, **settings):
    timba, kind = timbes.schedule(season, SCORER, DAY), season.kinds.get(name=kind)
    people = [member(season, name) for name in NAMES[:players]]
    options = {"kind": kind, "as_totals": as_totals, "settings": settings}
    return paper.copy_sheet(season, SCORER, timba.pk, people, text.replace("|", "\n"), **options)


def test_pocha_asks_in_bidding_order_fills_in_the_last_trick_and_holds_the_dealer(season, phone):
    game = a_pad(season, "Pocha", hands=[10, 2])
    bids = phone.get(url("pad", game.pk)).context["form"].asked[0]
    assert [str(row.seat) for row, _ in bids.cells] == ["Biel", "Carla", "Dídac", "Anna"]
    assert problems(enter(phone, game, bids="4 2 4 0", tricks="3 3 4 0")) == [
        "Anna deals, and may not make the bids add up to the cards in hand: 10."
    ]
    enter(phone, game, bids="3 2 4 0", tricks="- 3 4 0")
    assert totals(game) == [25, -5, 30, 10]
    assert "Anna 25 (3/3), Biel -5 (2/3)" in phone.get(url("pad", game.pk)).text


def test_king_takes_counts_and_refuses_what_does_not_add_up(season, phone):
    game = a_pad(season, "King", 3)
    assert problems(enter(phone, game, taken="4 4 4")) == [
        "These add up to 12, but there are 13: 4 + 4 + 4."
    ]
    for row in ("4 4 5", "8 0 0", "1 3 0", "0 0 1", "0 10 0"):
        enter(phone, game, taken=row)
    assert "Avoid the last two" in phone.get(url("pad", game.pk)).text
    enter(phone, game, taken="1 0 0", last="1 0 0")
    assert totals(game) == [-4 - 8 - 2 - 5, -4 - 6 - 10, -5 - 4]
    form = fields_of(phone.get(url("change-deal", game.pk, state_of(game).counting(6).pk)))
    assert [form[name] for name in fields(game, taken="1 0 0", last="1 0 0")] == [
        *map(list, "100100")
    ]


def test_whoever_lasts_longer_ranks_higher_whatever_the_totals(season, phone):
    game = a_pad(season, "Chinchón", 3, limit=50)
    enter(phone, game, points="50 51 -10")
    assert problems(enter(phone, game, points="40 1 0")) == ["Biel is out, and takes no points."]
    enter(phone, game, points="40 - 0")
    assert ranking(phone) == ["1 Carla 10", "2 Anna 6", "3 Biel 2"]
    players = visitor().get(reverse("api:game", args=["club", game.pk])).json()["players"]
    assert [(each["score"], each["place"]) for each in players] == [(90, 2), (51, 3), (-10, 1)]


def test_the_deal_passes_over_who_is_out_and_a_reentry_takes_the_highest_total(season, phone):
    game = a_pad(season, "Chinchón")
    enter(phone, game, points="20 101 30 102")
    assert str(state_of(game).dealer(2)) == "Carla"
    enter(phone, game, points="1 - 2 3", back="- - - 1")
    assert totals(game) == [21, 101, 32, 33]
    assert problems(enter(phone, game, points="1 1 1 1", back="- 1 - -")) == [
        "Biel could re-enter only straight after deal 1."
    ]
    enter(phone, game, {"chinchon": game.seats.last().pk})
    assert ranking(phone) == ["1 Dídac 10", "2 Anna 7", "3 Carla 5", "4 Biel 2"]


def test_a_correction_that_changes_who_is_out_says_which_deals_no_longer_fit(season, phone):
    game = a_pad(season, "Chinchón", 3)
    enter(phone, game, points="150 0 0")
    enter(phone, game, points="- 5 6")
    preview = correct(phone, game, 1, points="15 0 0")
    misfit = "Deal 2 no longer fits, and needs correcting. Anna is still in, and needs points."
    assert previewed(preview) == [misfit]
    go_ahead(phone, preview)
    assert misfit in visitor().get(url("game", game.pk)).text
    correct(phone, game, 2, points="4 5 6")
    assert (totals(game), state_of(game).misfits) == ([19, 5, 6], [])


def test_a_change_of_seats_takes_bids_reentries_and_a_chinchon_along(season, phone):
    game = from_paper(season, "Chinchón", 3, "101 5 9|R - -|C - -")
    tables.reseat(season, SCORER, game.pk, [member(season, n) for n in ("Biel", "Carla", "Anna")])
    end = state_of(Game.objects.get()).totals.last
    assert (end.totals, end.winner) == ((5, 9, 9), 3)


def test_a_limit_that_was_agreed_wrongly_is_changed_after_a_preview(season, phone):
    game = a_pad(season, "Chinchón", 2)
    enter(phone, game, points="80 0")
    preview = submit(phone, url("agreement", game.pk), setting_limit=70)
    assert previewed(preview)[0] == "The game will end with deal 1."
    go_ahead(phone, preview)
    assert ranking(phone) == ["1 Biel 10", "2 Anna 2"]


@pytest.mark.parametrize(
    ("settings", "last", "extra"),
    [({"deals": 2}, "0 1", {}), ({"limit": 20}, "0 11", {}), ({}, "- -", {"end": "on"})],
)
def test_the_plain_pad_ends_by_its_settings_or_the_scorers_word(
    season, phone, settings, last, extra
):
    game = a_pad(season, "Cul", 2, **settings)
    enter(phone, game, points="-3 9")
    assert ranking(phone) == []
    enter(phone, game, extra, points=last)
    assert ranking(phone) == ["1 Anna 10", "2 Biel 2"]
    seasons.save_kind(season, ORGANISER, "Cul", True, game.kind_id)
    assert ranking(phone) == ["1 Biel 10", "2 Anna 2"]


def test_a_setting_shows_in_the_rules_and_applies_to_later_games_only(season, organiser):
    before = a_pad(season, "Pocha", 3)
    submit(organiser, url("change-kind", before.kind_id), name="La Pocha", setting_miss=7)
    assert "A miss loses 7 for each trick" in visitor().get(url("rules")).text
    enter(organiser, before, bids="0 0 0", tricks="1 0 0")
    tables.suspend(season, SCORER, before.pk)
    after = a_pad(season, "La Pocha", 3)
    enter(organiser, after, bids="0 0 0", tricks="1 0 0")
    assert (totals(before), totals(after)) == ([-5, 10, 10], [-7, 10, 10])


def test_a_king_whose_lowest_score_wins_keeps_its_results_and_its_pad_ranks_by_the_rules(season):
    season.kinds.filter(name="King").update(rules_key="", high_wins=False)
    a_game(season, {"Gemma": 3, "Ferran": 30}, kind="King")
    from_paper(season, "King", 3, "-13 0 0|-8 0 0|-8 0 0|-4 0 0|-10 0 0|-5 0 0" + "|0 12 1" * 3)
    assert ranking(visitor()) == ["1 Biel 10", "1 Gemma 10", "3 Carla 6", "4 Ferran 2", "5 Anna 2"]


def test_a_list_is_chosen_by_name_and_one_too_large_for_the_table_is_refused(season, phone):
    timba, kind = timbes.schedule(season, SCORER), season.kinds.get(name="Pocha")
    address = f"{url('open-table', timba.pk)}?kind={kind.pk}"
    typed = {"setting_hands": "10 10 10 10"}
    page = submit(phone, address, **seats(season, NAMES[:5]), **typed)
    assert "With 5 players a hand has 8 cards at most, not 10." in page.text
    submit(phone, address, **seats(season, NAMES[:4]), **typed)
    assert Game.objects.get().rules.length(4) == 4


@pytest.mark.parametrize(
    ("text", "as_totals"),
    [
        ("12 -10 30|95 5 20|R - -|60 4 7|\u2013 9 0|- - C", False),
        ("hand 12 -10 30|hand 95 5 20|reenter 1|hand 60 4 7|hand - 9 0|chinchon 3", False),
        ("12 -10 30|107 -5 50||r 0 0|110 -1 57|110 8 57|0 0 c", True),
    ],
)
def test_a_paper_sheet_is_typed_in(season, text, as_totals):
    game = from_paper(season, "Chinchón", 3, text, as_totals)
    assert list(game.seats.values_list("score", "place")) == [(110, 3), (8, 2), (57, 1)]


@pytest.mark.parametrize(
    ("kind", "text", "code", "words"),
    [
        ("Pocha", "0/1 0/0 0/0|1/1 0/1 1/0", "bids-add-up", "Line 2: Biel deals"),
        ("Pocha", "10 -5 10", "not-a-bid", "Line 1: “10” is not a bid"),
        ("King", "-13 0 0||-8 0", "value-count", "Line 3: Write one value"),
        ("Chinchón", "101 0 0|R - -", "bad-row", "Line 2: A re-entry needs the deal after it"),
        ("Cul", "1 2 -", "number-missing", "Line 1: Carla plays this deal"),
    ],
)
def test_a_paper_sheet_has_the_same_checks(season, kind, text, code, words):
    with refused(code) as refusal:
        from_paper(season, kind, 3, text)
    assert (refusal.value.message.startswith(words), Game.objects.count()) == (True, 0)


def test_each_game_adds_to_the_clubs_records(season):
    hands = ["1/1 0/0 1/0", "0/0 0/1 0/0", "0/1 0/0 0/0", "0/0 0/1 0/0"]  # Biel 2 of 4, others 3.
    from_paper(season, "Pocha", 3, "|".join(hands * 2), hands=[1] * 8)
    from_paper(season, "King", 3, "-13 0 0|-8 0 0|-8 0 0|0 0 -4|0 -10 0|0 0 -5" + "|0 1 12" * 3)
    from_paper(season, "Chinchón", 3, "101 5 9|R - -|101 0 0|R - -|C - -")
    from_paper(season, "Chinchón", 3, "C - -")
    held = {
        title: (mark.figure, str(mark.person)) for title, mark in records(history_of(season.club))
    }
    assert (
        held.items()
        >= {
            "Pocha: the highest share of exact bids, in per cent": (75, "Anna"),
            "Pocha: most exact bids in a row": (3, "Anna"),
            "King: most of the six deals with nothing lost": (5, "Biel"),
            "King: most points recovered in one game": (36, "Carla"),
            "Chinchón: most deals before going out": (3, "Biel"),
            "Chinchón: most re-entries by a winner": (2, "Anna"),
            "Chinchón: most games won with a chinchón": (2, "Anna"),
        }.items()
    )


def test_a_printed_sheet_has_the_deals_so_far_and_the_rules(season, phone, monkeypatch):
    monkeypatch.setattr(pdf, "is_available", lambda: False)
    game = from_paper(season, "Pocha", 3, "0/1 0/0 0/0")
    text = phone.get(reverse("printing:game-sheet", args=["club", game.pk])).text
    assert (text.count("Cards: "), "0/1" in text, "A miss loses 5" in text) == (29, True, True)


def test_a_kind_that_is_renamed_to_a_known_game_gets_its_pad_with_the_usual_limit(season):
    seasons.save_kind(season, ORGANISER, "Xinxó", False, season.kinds.get(name="Chinchón").pk)
    seasons.save_kind(season, ORGANISER, "chinchon", False, season.kinds.get(name="Cul").pk)
    assert state_of(a_pad(season, "chinchon")).limit == 100


def test_a_season_is_not_closed_on_a_deal_that_no_longer_fits(season, phone):
    game = from_paper(season, "Chinchón", 3, "150 10 10|- 20 30|- C -")
    go_ahead(phone, correct(phone, game, 1, points="15 10 10"))
    with refused("misfits"):
        seasons.close_season(season, ORGANISER)


def test_king_past_its_end_is_read_as_a_recovery_deal():
    typed = Typed({"taken": {1: 13, 2: 0, 3: 0}}, {})
    assert GAMES["king"].score(3, 10, typed) == {"points": [13, 0, 0], "hand": 7}


def test_a_plain_game_needs_a_deal_and_its_paper_sheet_is_whole(season, phone):
    game = a_pad(season, "Cul", 2)
    assert "Abandon the game" in problems(enter(phone, game, {"end": "on"}))[0]
    assert from_paper(season, "Cul", 2, "1 2").state == "finished"
    assert from_paper(season, "Cul", 2, "1 2", deals=2).state == "suspended"


def test_only_cors_has_renuncis(season):
    game = a_pad(season, "Pocha")
    with refused("stale"):
        renuncis.call_renunci(season, SCORER, game.pk, 1, game.seats.first().pk)
