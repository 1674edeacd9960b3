"""`cccj score`. No test here may touch the database."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.cards import RANKS

ILLEGAL = "game: cukas\nplayers: Anna, Jānis\ndealer: 2\ntrump: 9S\n2 attack 7H\n"


def sweep(seat=1, players="Anna, Biel, Carla, Dídac"):
    """A deal in which this seat holds all the clubs, and so takes all 26."""
    tricks = "".join(f"{seat} trick {rank}C {rank}D {rank}H {rank}S\n" for rank in RANKS)
    return f"game: cors\nplayers: {players}\n{tricks}"


@pytest.fixture
def score(capsys, monkeypatch):
    def run(data, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data.encode("utf-16"))))
        status = 0
        try:
            call_command("score", *arguments, "-")
        except SystemExit as stop:
            status = stop.code
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err

    return run


def test_json_has_one_verdict_a_line_and_one_bad_record_fails_the_run(score):
    status, lines, _ = score(sweep() + ILLEGAL + sweep(2), "--json")
    assert status == 1
    assert list(map(json.loads, lines)) == [
        {"status": "valid", "points": [0, 26, 26, 26]},
        {
            "status": "illegal",
            "line": 20,
            "rule": "attack-out-of-turn",
            "message": "Jānis attacked, but Anna opens this bout.",
        },
        {"status": "valid", "points": [26, 0, 26, 26]},
    ]


def test_cors_deals_of_the_same_players_add_up_to_a_winner_and_then_start_anew(score):
    status, lines, _ = score(sweep() * 3 + sweep(2) + sweep())
    assert status == 0
    assert lines[-4:] == [
        "-:46: Valid. Points: Anna 26, Biel 0, Carla 26, Dídac 26.",
        "  Totals: Anna 26, Biel 78, Carla 104, Dídac 104.",
        "  The limit of 100 is reached. First place: Anna.",
        "-:61: Valid. Points: Anna 0, Biel 26, Carla 26, Dídac 26.",
    ]


def test_other_players_start_new_totals_and_a_bad_deal_adds_nothing(score):
    others = sweep(players="A, B, C, D")
    _, lines, _ = score(sweep() + others + others.replace("2C", "3C") + others)
    assert [line for line in lines if "Totals" in line] == ["  Totals: A 0, B 52, C 52, D 52."]


def test_a_missing_file_is_named_and_does_not_stop_the_others(score, tmp_path):
    (tmp_path / "deal.txt").write_bytes(sweep().encode("cp1252"))
    status, lines, errors = score(sweep(), str(tmp_path / "lost.txt"), str(tmp_path / "deal.txt"))
    assert status == 2
    assert "lost.txt" in errors
    assert lines[-1] == "  Totals: Anna 0, Biel 52, Carla 52, Dídac 52."


def test_empty_input_is_not_a_success(score):
    status, lines, _ = score("", "--json")
    assert (status, json.loads(lines[0])["status"]) == (1, "unreadable")


def test_a_named_encoding_is_obeyed_and_noted(score, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_bytes(sweep(players="Anna, Biel, Carla, Иван").encode("cp1251"))
    _, lines, errors = score("", "--encoding", "windows-1251", str(path))
    assert "Иван 26" in lines[0]
    assert "Read as cp1251" in errors


def test_a_wrong_or_unknown_encoding_is_one_clear_message(score):
    status, _, errors = score(sweep(), "--encoding", "utf-8")
    assert (status, errors) == (2, "-: The file is not in the encoding utf-8. Choose another.\n")
    with pytest.raises(CommandError, match="“latvian” is not a text encoding"):
        score(sweep(), "--encoding", "latvian")
