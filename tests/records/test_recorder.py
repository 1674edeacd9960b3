"""Taps become the notation."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import DECK, Verb, bots, check
from tournaments.records.recorder import transcribe

NAMES = ("Anna", "Jānis", "Līga", "Ieva", "Ģirts", "Māra", "Kārlis")
CUKAS = "game: cukas\nplayers: Anna, Jānis, Līga\ndealer: 3\n"
CORS = "game: cors\nplayers: Anna, Biel, Carla, Dídac\ndeal: 1\n"


def written(taps, head=CUKAS + "trump: 9S\n"):
    return "; ".join(transcribe(head, taps.split())["text"].removeprefix(head).splitlines())


@pytest.mark.parametrize(
    ("taps", "lines"),
    [
        ("7H 7C", "1 attack 7H 7C"),
        ("7H 2 8H 3 8C 7C", "1 attack 7H; 2 beat 7H 8H; 3 add 8C; 3 add 7C"),
        ("7H 2 8H 4C", "1 attack 7H; 2 beat 7H 8H; 2 attack 4C"),
        ("7H 2 7C 7D", "1 attack 7H; 2 transfer 7C 7D"),
        ("7H 2 7S", "1 attack 7H; 2 beat 7H 7S"),
        ("7H transfer 7S", "1 attack 7H; 2 transfer 7S"),
        ("7H transfer transfer 7S", "1 attack 7H; 2 beat 7H 7S"),
        ("7H 7C 2 8C", "1 attack 7H 7C; 2 beat 7C 8C"),
        ("7H 7C 2 7C 3S", "1 attack 7H 7C; 2 beat 7C 3S"),
        ("7H take 4C", "1 attack 7H; 2 take; 3 attack 4C"),
        ("7H 8H", "1 attack 7H; 1 add 8H"),
        ("3 7H", "3 attack 7H"),
    ],
)
def test_the_kind_of_a_cukas_move_follows_from_the_bout(taps, lines):
    assert written(taps) == lines


def test_the_first_card_is_the_turned_one():
    assert transcribe(CUKAS, ["1"])["message"] == "Tap the turned card."
    assert written("1 9S 7H", CUKAS) == "trump: 9S; 1 attack 7H"


@pytest.mark.parametrize("players", range(2, 8))
def test_a_whole_cukas_deal_can_be_tapped(players):
    record = bots.play_cukas(NAMES[:players], 1, Random(players)).as_seen()
    taps = []
    for seat, verb, cards in record.moves:
        taps.append(verb.value if verb in (Verb.TAKE, Verb.TRANSFER) else str(seat))
        taps += [card.code for card in cards]
    advice = transcribe("".join(str(record).splitlines(keepends=True)[:4]), taps)
    assert advice["status"] == "valid"
    assert check(advice["text"]).outcome == record.replay().outcome()


def test_the_winner_of_a_cors_trick_leads_the_next_without_a_tap():
    assert written("2C 9C 4 KC AC 4D TD 2D JD", CORS) == "4 trick 2C 9C KC AC; 3 trick 4D TD 2D JD"


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        ("1 2C 3C 3C", "3♣ comes a second time"),
        ("1 2C 3C 4C 5C 1 2D", "Anna led, but Dídac had the lead"),
        ("1 2C 2D 4C 5C 6C 7C 8C 9C", "Biel played 2♦ on a club lead but held 8♣"),
    ],
)
def test_a_broken_cors_rule_is_flagged_as_soon_as_it_shows(taps, words):
    advice = transcribe(CORS, taps.split())
    assert advice["status"] == "illegal"
    assert words in advice["message"]


TAPS = st.sampled_from([*"1234567", "take", "transfer", *(card.code for card in DECK[::3])])


@settings(max_examples=150)
@given(
    st.sampled_from([CUKAS, CORS, CORS.replace("Anna", "Anna, Èlia")]), st.lists(TAPS, min_size=9)
)
def test_any_taps_give_readable_notation(head, taps):
    assert transcribe(head, taps)["status"] != "unreadable"
