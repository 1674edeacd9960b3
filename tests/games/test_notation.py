"""Reading and writing records, and the verdicts on them."""

import copy
import json
import unicodedata
from pathlib import Path

import pytest

from games import DECK, Card, CukasRecord, check, check_all, read
from games.notation import MAX_RECORD_LINES

SAMPLES = Path(__file__).parent / "samples"
HEAD = "game: cukas\nplayers: Anna, Jānis, Līga\ndealer: 3\ntrump: 9S\n"
CLEAN = HEAD + "1 attack TH TC\n2 transfer TD\n3 take\n"
CORS = "game: cors\nplayers: A, B, C, D\n"
CODES = [card.code for card in DECK]


@pytest.mark.parametrize("game", ["cukas", "cors", "sheets"])
def test_the_samples_get_their_known_verdicts(game):
    verdicts = check_all((SAMPLES / f"{game}.txt").read_text(encoding="utf-8"))
    known = (SAMPLES / f"{game}.expected.jsonl").read_text(encoding="utf-8").splitlines()
    for verdict, expected in zip(verdicts, map(json.loads, known), strict=True):
        case = expected.pop("case")
        assert expected.items() <= verdict.as_json().items(), case


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("TH TC", "10♥ 10♣").replace("9S", "9♠"),
        CLEAN.replace("TH TC", "T♥\ufe0f,t♣\ufe0f"),
        CLEAN.replace("TH TC", "th , 10c").replace("take", "TAKE").replace("dealer", "Dealer"),
        CLEAN.replace("game: cukas", "GAME : Cūkas"),
        unicodedata.normalize("NFD", CLEAN.replace("cukas", "cūkas")),
        CLEAN.replace(" ", " \t\u00a0"),
        CLEAN.replace("\n", "  # note: 1 take\n\n"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("Līga", "Līga,"),
        CLEAN.replace("dealer: 3\n", "") + "dealer: 3",
        "\ufeff# Table 4\n" + CLEAN,
    ],
)
def test_a_record_as_people_type_it_reads_like_a_clean_one(typed):
    assert str(read(typed)) == CLEAN


def test_hearts_is_cors_and_the_deal_is_the_first_unless_it_says():
    assert str(read(CORS.replace("cors", "hearts"))) == CORS + "deal: 1\n"


def test_other_headers_are_kept_and_not_judged():
    record = read(HEAD + "Table: 4\ndate: some day: late\ndeal: x")
    assert record.notes == (("table", "4"), ("date", "some day: late"), ("deal", "x"))
    assert read(str(record)) == record


def test_a_name_cannot_break_the_notation():
    record = CukasRecord(players=("Ozols, Jānis", "#1\ngame: x"), dealer=1, known=Card("9S"))
    assert read(str(record)).players == ("Ozols Jānis", "1 game: x")


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("", "no-record", 1),
        ("\nHello", "no-record", 2),
        ("game: poker", "unknown-game", 1),
        ("\n" + HEAD.replace("trump: 9S", "1 attack XX"), "missing-header", 2),
        (HEAD.replace("dealer", "dealr"), "missing-header", 1),
        ("game: cors", "missing-header", 1),
        (HEAD + "dealer: 2", "repeated-header", 5),
        (HEAD + "deck: " + " ".join(CODES), "deck-and-trump", 5),
        (HEAD.replace("trump: 9S", "deck: " + " ".join(CODES[1:])), "card-count", 4),
        (HEAD.replace("trump: 9S", "deck: 3C " + " ".join(CODES[1:])), "deck-repeats", 4),
        (HEAD.replace("9S", "9S 9H"), "card-count", 4),
        (HEAD.replace("9S", "S"), "unknown-card", 4),
        (HEAD.replace(", Jānis, Līga", ""), "player-count", 2),
        (HEAD.replace("Jānis", ""), "player-count", 2),
        (CORS.replace(", D", ""), "player-count", 2),
        (CORS.replace("D", "D, E, F, G, H"), "player-count", 2),
        (CORS + "deal: 0", "deal-number", 3),
        (CORS + "deal: " + "9" * 5000, "deal-number", 3),
        (HEAD.replace("3", "4"), "unknown-seat", 3),
        (HEAD + "4 take", "unknown-seat", 5),
        (HEAD + "² take", "unknown-seat", 5),
        (HEAD + "1: take", "unknown-seat", 5),
        (HEAD + ",", "unknown-seat", 5),
        (HEAD + "1", "unknown-verb", 5),
        (HEAD + "1 trick 2C 3C 4C 5C", "unknown-verb", 5),
        (CORS + "1 play 2C", "unknown-verb", 3),
        (HEAD + "1 attack 1H", "unknown-card", 5),
        (HEAD + "1 attack", "card-count", 5),
        (HEAD + "1 beat 7H", "card-count", 5),
        (HEAD + "1 take 7H", "card-count", 5),
        (CORS + "1 trick 2C 3C 4C", "card-count", 3),
        (CORS + "1 hand " + " ".join(CODES[:12]), "card-count", 3),
        (CORS + "1 pass 2C 3C", "card-count", 3),
        (HEAD + "note: " + "x" * 10_000, "line-too-long", 5),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_what_is_not_the_notation_is_unreadable_at_its_line(text, rule, line):
    result = check(text).as_json()
    assert (result["status"], result["rule"], result["line"]) == ("unreadable", rule, line)
    assert len(result["message"]) < 120


def test_unreadable_outranks_illegal():
    assert check(HEAD + "2 take").status == "illegal"
    assert check(HEAD + "2 take\n2 fly").as_json()["line"] == 6


def test_a_record_may_have_5000_lines_and_no_more():
    notes = "note: x\n" * (MAX_RECORD_LINES - 4)
    assert check(HEAD + notes).status == "incomplete"
    assert check(HEAD + notes + "1 attack 7H").fault.rule == "record-too-long"


def test_one_bad_record_does_not_stop_the_next_and_lines_count_in_the_file():
    verdicts = list(check_all(HEAD + "nonsense\n" + HEAD + "2 take\n" + CLEAN))
    assert [(v.status, v.line, v.fault and v.fault.line) for v in verdicts] == [
        ("unreadable", 1, 5), ("illegal", 6, 10), ("incomplete", 11, None),
    ]  # fmt: skip


def test_lines_are_read_only_as_they_are_needed():
    lines = iter((CLEAN * 3).splitlines())
    next(check_all(lines))
    assert len(list(lines)) == 13


def test_a_message_and_its_phrases_go_through_the_translator():
    fault = check(CORS + "1 trick 2C 2S 4C 5C\n4 trick 6C 7C 8C 9C").fault
    catalan = {"on a club lead": "a trèvols"}
    assert "2♠ a trèvols" in fault.message(lambda text: catalan.get(text, text))


def test_a_card_exists_once_however_it_is_spelt_or_copied():
    assert Card("10♥") is Card("th") is copy.deepcopy(Card("TH"))
    with pytest.raises(ValueError, match="not a card"):
        Card("1H")
