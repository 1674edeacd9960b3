"""The score sheets of the club's other games. Totals are worked out by hand in the comments."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import check, read
from games.pocha import LISTS
from games.registry import WRITTEN_GAMES
from games.sheets import any_sheet
from games.written import Line

NAMES = ["Anna", "Biel", "Carla", "Dídac", "Èlia", "Ferran", "Gemma", "Hug"]
ROOT = Path(__file__).parents[2]
KING = "-3 -4 -5 0|-8 0 0 0|0 -2 -2 -4|0 0 -4 0|-1 -1 -10 0|0 -2 0 -3"


def sheet(game, players, lines):
    """Lines are parted by bars, and the first is line 3. A line of values needs no `hand`."""
    rows = [row if row[0].isalpha() else f"hand {row}" for row in lines.split("|")]
    return "\n".join([f"game: {game}", f"players: {', '.join(NAMES[:players])}", *rows])


@pytest.mark.parametrize(
    ("game", "players", "lines", "points", "places"),
    [
        # 25 − 5, −5 + 15, 30 − 10, 10 + 10
        ("pocha", 4, "hands: 10 2|3/3 2/3 4/4 0/0|0/1 1/1 2/0 0/0", [20, 10, 20, 20], [1, 4, 1, 1]),
        ("pocha", 3, "hands: 5|miss: 2|0/5 0/0 1/0", [-10, 10, -2], [3, 1, 2]),
        # −12, −9, −21 and −7 after six, and then 12, 13, 20 and 3
        (
            "king",
            4,
            f"{KING}|3 3 3 3|9 1 2 0|0 0 12 0|0 9 3 0",
            [0, 4, -1, -4],
            [2, 1, 3, 4],
        ),
        # Anna re-enters on 50, and Carla wins with the higher total.
        (
            "chinchón",
            3,
            "12 -10 30|95 5 20|reenter 1|60 4 7|- 9 0|chinchon 3",
            [110, 8, 57],
            [3, 2, 1],
        ),
        # At the limit is still in. Anna lasted longer than Biel, though her total is higher.
        ("chinchon", 3, "limit: 50|50 51 0|40 - 0", [90, 51, 0], [2, 3, 1]),
        ("chinchon", 3, "limit: 50|60 51 60", [60, 51, 60], [2, 1, 2]),
        (
            "chinchon",
            4,
            "0 101 30 102|reenter 4|reenter 2|chinchon 2",
            [0, 30, 30, 30],
            [2, 1, 3, 3],
        ),
    ],
)
def test_a_finished_sheet_gives_totals_and_places(game, players, lines, points, places):
    verdict = check(sheet(game, players, lines))
    assert verdict.as_json() == {"status": "valid", "points": points, "places": places}


@pytest.mark.parametrize(
    ("game", "players", "lines", "rule"),
    [
        ("pocha", 3, "1/1 0/0 0/0", "bids-add-up"),
        ("pocha", 3, "2/1 0/0 0/0", "bid-too-high"),
        ("pocha", 3, "-1/1 0/0 0/0", "bid-too-high"),
        ("pocha", 3, "0/1 0/1 0/0", "wrong-sum"),
        ("pocha", 3, "0/2 0/-1 0/0", "wrong-sum"),
        ("pocha", 3, "0/1 - 0/0", "number-missing"),
        ("pocha", 3, "hands: 1|0/1 0/0 0/0|0/1 0/0 0/0", "game-over"),
        ("pocha", 5, "miss: 5|hands: 8 9", "hand-too-large"),
        ("king", 4, "-3 -4 -4 0", "wrong-sum"),
        ("king", 4, "-13 1 0 0", "not-whole"),
        ("king", 4, "-12 - 0 0", "number-missing"),
        ("king", 4, "-12 0 0 0|-8 0 0 0|-1 -3 -4 0", "not-whole"),
        ("king", 4, "-12 0 0 0|-8 0 0 0|-8 0 0 0|-2 -2 0 0", "not-whole"),
        ("king", 4, KING.replace("0 -2 0 -3", "0 -1 0 -4"), "not-whole"),
        ("king", 4, f"recovery: 2|{KING}|3 3 3 3", "wrong-sum"),
        ("king", 5, "five_tricks: 9|-8 0 0 0 0", "wrong-sum"),
        ("chinchon", 3, "1 - 1", "dash-for-a-player"),
        ("chinchon", 3, "101 0 0|1 1 1", "points-while-out"),
        ("chinchon", 3, "100 0 0|reenter 1", "reenter-while-in"),
        ("chinchon", 3, "101 0 0|reenter 1|reenter 1", "reenter-while-in"),
        ("chinchon", 3, "101 0 0|- 0 0|reenter 1", "reenter-late"),
        ("chinchon", 3, "stay_in: 3|101 0 0|reenter 1", "reenter-too-few"),
        ("chinchon", 3, "101 101 0|reenter 1", "game-over"),
        ("chinchon", 3, "101 0 0|chinchon 1", "chinchon-while-out"),
    ],
)
def test_a_broken_rule_is_named_at_its_line(game, players, lines, rule):
    verdict = check(sheet(game, players, lines))
    last = 3 + lines.count("|")
    assert (verdict.status, verdict.fault.rule, verdict.fault.line) == ("illegal", rule, last)


@pytest.mark.parametrize(
    ("game", "players", "lines", "rule", "line"),
    [
        ("pocha", 7, "hands: 1", "player-count", 2),
        ("king", 3, "-13 0 0|-8 0", "value-count", 4),
        ("king", 3, "1 1 1|-8 0 x", "not-points", 4),
        ("king", 3, "-13 0 99999", "not-points", 3),
        ("pocha", 3, "1 0 0", "not-a-bid", 3),
        ("remigio", 8, "limit: 70", "player-count", 2),
        ("remigio", 3, "chinchon 1", "unknown-line", 3),
        ("king", 3, "reenter 1", "unknown-line", 3),
        ("king", 3, "hand 1: -13 0 0", "unknown-line", 3),
        ("chinchon", 3, "reenter 4", "unknown-seat", 3),
        ("chinchon", 3, "limit: 0", "setting-number", 3),
        ("chinchon", 3, "limit: 70|limit: 70", "repeated-header", 4),
        ("pocha", 3, "hands: 1 two", "setting-list", 3),
        ("pocha", 3, "hands:", "setting-list", 3),
    ],
)
def test_what_is_not_the_notation_is_unreadable(game, players, lines, rule, line):
    verdict = check(sheet(game, players, lines))
    assert (verdict.status, verdict.fault.rule, verdict.fault.line) == ("unreadable", rule, line)


def test_a_fault_names_the_player():
    fault = check(sheet("pocha", 3, "0/1 0/0 0/0|1/1 0/1 1/0")).fault
    assert str(fault) == "Biel deals, and may not make the bids add up to the cards in hand: 2."


def test_how_it_is_typed_makes_no_difference():
    typed = sheet("Chinchón", 3, "HAND  101, \u221210,+5 # out|\u2013 \u20133 0|Chinchón 2")
    assert read(typed) == read(sheet("chinchon", 3, "101 -10 5|- -3 0|chinchon 2"))
    assert read(sheet("pocha", 3, "0 / 1 0/ 0 0/0")) == read(sheet("pocha", 3, "0/1 0/0 0/0"))


def test_the_lists_of_hands():
    pocha = WRITTEN_GAMES["pocha"]
    assert [pocha.length(players) for players in (3, 4, 5, 6)] == [29, 24, 21, 22]
    assert pocha.hands(5) == [1, 2, 3, 4, 5, 6, 7, 8, 8, 7, 6, 5, 4, 3, 2, 1, 8, 8, 8, 8, 8]
    assert [" ".join(map(str, hands)) for hands in LISTS.values()] == [
        "1 1 1 1 2 3 4 5 6 7 8 9 10 10 10 10 9 8 7 6 5 4 3 2 1 1 1 1",
        "5 6 7 8 9 10 10 10 10 9 8 7 6 5",
        "8 9 10 10 10 10 9 8",
        "10 10 10 10",
    ]


def test_the_manual_lists_every_rule_that_a_sheet_can_break():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "games").glob("*.py"))
    rules = set(re.findall(r'Impossible\("([a-z-]+)"', source)) - {
        "other-hand",
        "nothing-played",
    }  # Only on a pad.
    manual = (ROOT / "docs" / "records.md").read_text("utf-8")
    assert (len(rules) > 10, [rule for rule in rules if f"`{rule}`" not in manual]) == (True, [])


def some_sheet(game, seed):
    rng = Random(seed)
    players = rng.choice(WRITTEN_GAMES[game].players)
    agreed = {"limit": rng.randint(30, 150), "hands": tuple(rng.choices(range(1, 9), k=6))}
    chosen = {key: value for key, value in agreed.items() if key in WRITTEN_GAMES[game].settable}
    return any_sheet(game, NAMES[:players], rng, **(chosen if seed % 2 else {}))


@pytest.mark.parametrize("game", WRITTEN_GAMES)
@settings(max_examples=40)
@given(seed=st.integers(0, 10**6))
def test_a_legal_sheet_survives_writing_and_reading(game, seed):
    written = replace(some_sheet(game, seed), notes=(("date", "24 July"),))
    assert read(str(written)) == written
    assert check(str(written)).status == "valid"
    assert check(str(replace(written, moves=written.moves[:-1]))).status == "incomplete"


def faults(game, line, cards):
    """Lines that are wrong in this line's place, whatever came before."""
    for seat, cell in enumerate(line.cells):
        wrong = [()] if cell else [(7,)]
        if game == "pocha":
            bid, taken = cell
            others = sum(each[0] for each in line.cells) - bid
            wrong += [(bid, taken + 1), (bid, taken - 1), (cards + 1, taken)]
            wrong.append((cards - others, taken))
        elif game == "king":
            wrong += [(cell[0] + 1,), (cell[0] - 2,), (-cell[0] or 3,)]
        for each in wrong:
            yield line._replace(cells=(*line.cells[:seat], each, *line.cells[seat + 1 :]))


@pytest.mark.parametrize("game", WRITTEN_GAMES)
@settings(max_examples=60)
@given(seed=st.integers(0, 10**6), rng=st.randoms())
def test_any_one_planted_fault_is_found_at_its_line(game, seed, rng):
    legal = some_sheet(game, seed)
    moves, at = list(legal.moves), rng.randrange(len(legal.moves) + 1)
    if at == len(moves):
        moves.append(moves[-1])
    elif moves[at].word == "hand":
        cards = sum(cell[-1] for cell in moves[at].cells if cell)
        moves[at] = rng.choice([*faults(game, moves[at], cards)])
    else:  # Whoever has just re-entered, or made a chinchón, cannot re-enter now.
        at += 1
        moves.insert(at, Line("reenter", seat=moves[at - 1].seat))
    verdict = check(str(replace(legal, moves=tuple(moves))))
    assert (verdict.status, verdict.fault.line) == ("illegal", 3 + len(legal.settings) + at)
