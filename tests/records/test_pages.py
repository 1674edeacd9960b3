"""The public checker and the replay of a stored record."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games import DECK, Move, bots, check
from tests.people import client_as
from tests.registration.samples import make_event
from tournaments.records.frames import frames
from tournaments.records.models import Record, rename
from tournaments.registration.models import Entry

pytestmark = pytest.mark.django_db

HEAD = "game: cukas\nplayers: Anna, Jānis\ndealer: 2\ntrump: 9S\n"
ILLEGAL = HEAD + "1 attack 7H\n2 beat 7H 6H\n"
VALID = str(bots.play_cukas(("Anna", "Jānis"), 1, Random(1)))


def upload(client, data, language="en"):
    form = {"file": SimpleUploadedFile("deal.txt", data)}
    return client.post("/records/", form, headers={"accept-language": language}).text


@pytest.fixture
def store():
    cup = make_event("cup")
    return lambda text: Record.objects.create(competition=cup, text=text)


def test_the_offending_line_is_marked_and_numbered_as_in_the_text(client):
    page = client.post("/records/", {"text": "\n\n" + ILLEGAL}).text
    assert "Line 8: Jānis cannot cover 7♥ with 6♥." in page
    assert '<li value="8" class="offending"> <mark>2 beat 7H 6H</mark>' in " ".join(page.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_upload_is_read_in_any_unicode_encoding(client, encoding):
    assert "Jānis cannot cover" in upload(client, ILLEGAL.replace("\n", "\r\n").encode(encoding))


@pytest.mark.parametrize(
    ("language", "page", "name"), [("lv", "cp1257", "Jānis"), ("ca", "cp1252", "Dídac")]
)
def test_an_upload_is_read_in_the_code_page_of_the_pages_language(client, language, page, name):
    data = ILLEGAL.replace("Jānis", name).encode(page)
    assert f"players: Anna, {name}" in upload(client, data, language)


def test_more_than_a_megabyte_is_refused(client):
    fits = ILLEGAL.encode().ljust(1024 * 1024, b"\n")
    assert "cannot cover" in upload(client, fits)
    assert "larger than 1 MB" in upload(client, fits + b"\n")
    assert "larger than 1 MB" in client.post("/records/", {"text": fits.decode() + "x"}).text


def test_nothing_and_a_binary_file_get_advice(client):
    assert "Paste a record or choose a file" in client.post("/records/", {"text": ""}).text
    assert "not a text file" in upload(client, b"PK\x03\x04\x00\x00" + bytes(range(256)))


def test_any_record_of_several_can_be_shown(client):
    text = ILLEGAL + VALID
    first = client.post("/records/", {"text": text}).context
    assert [row.label for row in first["reports"]] == ["Illegal", "Valid"]
    assert first["report"].lines[-1] == (6, "2 beat 7H 6H")
    assert client.post("/records/", {"text": text, "show": 7}).context["report"].label == "Valid"


def test_names_stay_text(client):
    page = client.post("/records/", {"text": ILLEGAL.replace("Jānis", "</script><b>x")}).text
    assert "<b>x" not in page


@pytest.mark.parametrize("game", ["cukas", "cors"])
def test_each_game_has_an_example(client, game):
    assert client.get("/records/", {"example": game}).context["report"].label == "Valid"


@pytest.mark.parametrize(
    ("game", "number", "error"), [("cors", 1, "From 4 to 7"), ("cukas", 3, "Nobody sits")]
)
def test_the_public_recorder_needs_a_possible_table(client, game, number, error):
    table = {"game": game, "players": "Anna\nJānis", "number": number}
    assert error in client.get("/records/tap/", table).text


def test_nonsense_in_place_of_taps_gets_an_answer(client):
    assert client.post("/records/advice", {"text": HEAD, "taps": "9"}).json()["message"]


def test_a_referees_notes_are_for_staff(client, store):
    record = store(VALID + "remark: slow play # told twice")
    public = client.get(record.get_absolute_url()).text
    assert "Valid." in public
    assert "slow play" not in public
    assert (
        "told twice" in client_as(record.competition, "referee").get(record.get_absolute_url()).text
    )


def test_an_illegal_record_is_for_staff(client, store):
    record = store(ILLEGAL)
    assert client.get(record.get_absolute_url()).status_code == 404
    assert "<mark>" in client_as(record.competition, "referee").get(record.get_absolute_url()).text


def test_a_record_is_not_found_through_another_competition(client, store):
    make_event("other")
    assert client.get(f"/records/other/{store(VALID).pk}/").status_code == 404


def test_an_erased_person_leaves_the_record_and_its_result_stays(store):
    record = store(VALID + "remark: Jānis was late # Jānis again")
    record.people = [5, 6, 7, 8][: len(check(VALID).record.players)]
    rename([record], {6: Entry(pk=6, name="Player 7")}, erases=True)
    record.refresh_from_db()
    assert "Jānis" not in record.text
    assert check(record.text).outcome == check(VALID).outcome


def test_a_cors_replay_goes_card_by_card_and_counts_unseen_cards():
    steps = frames(check("game: cors\nplayers: A, B, C, D, E\n3 trick 2C 9C AC KC"))
    assert steps[2]["trick"] == [None, None, "2C", "9C", None]
    assert [len(seat["cards"]) + seat["unseen"] for seat in steps[2]["seats"]] == [
        0,
        13,
        12,
        12,
        13,
    ]
    assert steps[4]["trick"] == [None, "KC", "2C", "9C", "AC"]


def test_the_replay_of_a_cukas_deal_ends_with_its_places():
    verdict = check(VALID)
    notes = [frames(verdict)[-1]["seats"][seat - 1]["note"] for seat in verdict.outcome]
    assert notes[-1] == "loses"
    assert notes[0] == "out: 1"


@pytest.mark.parametrize("game", ["cukas", "cors"])
def test_a_replay_ends_on_the_verdicts_line_whatever_is_wrong(game):
    rng, names = Random(1), ("A", "B", "C", "D", "E")
    record = (bots.play_cukas if game == "cukas" else bots.play_cors)(names, 1, rng)
    for attempt in range(40):
        played = record.as_seen() if attempt % 2 else record
        moves, at = list(played.moves), rng.randrange(len(played.moves))
        seat, verb, cards = moves[at]
        slip = (*cards[:-1], rng.choice(DECK))[: len(cards)]
        moves[at] = Move(rng.choice([seat, rng.randint(1, 5)]), verb, slip)
        verdict = check(str(replace(played, moves=tuple(moves))))
        assert frames(verdict)[-1].get("line") == (verdict.fault and verdict.fault.line)


@pytest.mark.parametrize(
    ("text", "tone", "counts", "shown"),
    [
        (VALID + ILLEGAL + VALID, "error", "Illegal: 1. Valid: 2.", "Record 2 of 3"),
        (VALID + "game: cors\nplayers: A, B, C, D\n", "", "Incomplete: 1. Valid: 1.", "2 of 2"),
        (VALID + VALID, "success", "Valid: 2.", "Record 1 of 2"),
    ],
    ids=["illegal", "incomplete", "valid"],
)
def test_several_records_get_the_verdict_of_the_worst(client, text, tone, counts, shown):
    page = client.post("/records/", {"text": text}).text
    first_notice = re.search(r'class="notice (\w*)".*?<strong>(.*?)</strong>', page, re.DOTALL)
    assert (first_notice[1], first_notice[2].strip()) == (tone, counts)
    assert shown in page
