"""What holds for every deal and every text, tried on seeded bots' play."""

import copy
import io
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import DECK, CukasDeal, IllegalMove, Move, Verb, bots, check, check_all, read
from games.cors.game import Game, resting_seats
from games.text import decode, decode_lines

NAMES = ("Anna", "Jānis", "Līga", "Dídac", "Èlia", "Marcel·lí", "Ģirts")
CUKAS = [bots.play_cukas(NAMES[: 2 + seed % 6], 1 + seed % 2, Random(seed)) for seed in range(30)]
CORS = [bots.play_cors(NAMES[: 4 + seed % 4], 1 + seed // 4, Random(seed)) for seed in range(32)]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)


def test_cukas_cards_are_conserved():
    for record in CUKAS:
        deal, discarded = record.start(), []
        for move in record.moves:
            if move.verb is Verb.ATTACK:
                discarded += deal.bout.cards
            deal.play(move)
            held = [card for hand in deal.pack.hands.values() for card in hand.known]
            assert sorted(held + deal.pack.stock + deal.bout.cards + discarded) == list(DECK)


def test_cors_cards_are_conserved():
    for record in CORS:
        deal = record.replay()
        assert sorted(card for seat in deal.seats for card in deal.taken(seat)) == list(DECK)


def test_a_deal_valid_in_full_is_valid_as_seen_with_the_same_outcome():
    for record in CUKAS + CORS:
        full, seen = check(str(record)), check(str(record.as_seen()))
        assert full.status == seen.status == "valid"
        assert full.outcome == seen.outcome
        assert "deck:" not in str(seen.record)


def test_every_seat_has_one_place_in_the_order():
    for record in CUKAS:
        assert sorted(record.replay().outcome()) == list(range(1, len(record.players) + 1))


def test_a_cors_deal_totals_26_or_78_and_those_who_rest_score_nothing():
    for record in CORS:
        points = record.replay().outcome()
        assert sum(points) in (26, 78)
        assert not any(points[seat - 1] for seat in resting_seats(len(points), record.deal))


def test_writing_and_reading_is_a_round_trip():
    for record in CUKAS + CORS:
        assert read(str(record)) == record
        assert read(str(record.as_seen())) == record.as_seen()


def test_the_same_seed_plays_the_same_deal():
    assert bots.play_cukas(NAMES[:2], 1, Random(0)) == CUKAS[0] != CUKAS[6]
    assert bots.play_cors(NAMES[:4], 1, Random(0)) == CORS[0]


def test_bots_play_a_cors_game_to_its_limit_and_no_further():
    points = [record.replay().outcome() for record in bots.play_cors_game(NAMES[:6], Random(1))]
    assert max(Game(6, points[:-1]).totals) < 65 <= max(Game(6, points).totals)


def accepts(deal, move):
    trial = copy.copy(deal)
    trial.pack, trial.bout, trial.moves = deal.pack.copy(), copy.deepcopy(deal.bout), []
    try:
        trial.play(move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("record", [CUKAS[1], CUKAS[7].as_seen()], ids=["deck", "trump"])
def test_cukas_offers_exactly_the_single_card_moves_that_it_accepts(record):
    deal = record.start()
    for number, move in enumerate(record.moves):
        if number % 12 == 0 or number > len(record.moves) - 5:
            laid = [(verb, (card,)) for verb in CukasDeal.VERBS[:2] for card in DECK]
            laid += [(Verb.ADD, (card,)) for card in DECK] + [(Verb.TAKE, ())]
            laid += [(Verb.BEAT, pair) for pair in product(deal.bout.table, DECK)]
            tried = {Move(seat, *rest) for seat, rest in product(deal.seats, laid)}
            offered = set(deal.legal_moves())
            assert {move for move in tried if accepts(deal, move)} == offered & tried
            assert all(accepts(deal, move) for move in offered - tried)
        deal.play(move)


NOISE = "|\n|1|7|0|,|:|#|take|beat|add|hand|pass|2C|QS|game:|\ngame: cors\n|\ndeal: 4\n|\ud800|\0"
WORDS = st.sampled_from(NOISE.split("|"))


@seeded
@given(st.sampled_from(CUKAS + CORS), st.booleans(), st.data())
def test_mangled_records_get_a_verdict(record, seen, data):
    words = str(record.as_seen() if seen else record).replace("\n", " \n ").split(" ")
    for _ in range(data.draw(st.integers(1, 4))):
        word = data.draw(WORDS | st.sampled_from(words) | st.text(max_size=3))
        words[data.draw(st.integers(0, len(words) - 1))] = word
    for verdict in check_all(" ".join(words)):
        assert (verdict.fault is None) == (verdict.status in ("valid", "incomplete"))
        assert verdict.fault is None or verdict.as_json()["message"].encode()


@seeded
@given(st.sampled_from(CUKAS + CORS), st.integers().map(Random))
def test_shuffled_and_doubled_lines_are_never_unreadable(record, rng):
    lines = str(record).splitlines()
    first = len(lines) - len(record.moves)
    lines.insert(rng.randint(first, len(lines)), rng.choice(lines[first:]))
    del lines[rng.randrange(first, len(lines))]
    assert check("\n".join(lines)).status != "unreadable"


@seeded
@given(st.binary(max_size=200))
def test_any_bytes_get_a_verdict(data):
    assert check(decode(data)).status == "unreadable"
    assert next(check_all(decode_lines(io.BytesIO(data)))).status == "unreadable"
