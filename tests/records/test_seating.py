"""A record is only accepted at the table that it belongs to."""

from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from games import read
from tests.people import refused
from tournaments.records.forms import RecordForm
from tournaments.records.seating import Seating

TABLE = Seating("cukas", ("Anna Bērziņa", "Anna Ozola", "Kalniņš, Jānis"), 3)
PLAYED = TABLE.play(Random(1))
ILLEGAL = TABLE.header + "trump: 9S\n2 attack 7H\n"
CLUB = Seating("cors", ("Anna", "Biel", "Carla", "Dídac", "Èlia"), 2)


def naming(players):
    return PLAYED.replace(PLAYED.splitlines()[1], f"players: {players}")


def test_a_record_that_bots_play_at_a_table_is_accepted_there():
    assert sorted(TABLE.check(PLAYED).outcome) == [1, 2, 3]
    assert CLUB.check(CLUB.play(Random(1))).outcome[1] == 0


def test_names_may_be_short_and_plain_if_each_fits_one_seat():
    assert TABLE.check(naming("berzina, Ozola Anna, JANIS")).outcome == TABLE.check(PLAYED).outcome


def test_namesakes_are_accepted_under_their_full_names():
    twins = Seating("cukas", ("Anna", "Anna", "Anna Ozola"), 1)
    assert twins.check(twins.play(Random(1))).status == "valid"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (naming("Ozola, Bērziņa, Jānis"), "players: Anna Bērziņa, Anna Ozola, Kalniņš Jānis"),
        (naming("Anna, Anna, Jānis"), "players:"),
        (naming("Bērziņa, Ozola, Jānis, Līga"), "players:"),
        (PLAYED.replace("dealer: 3", "dealer: 2"), "dealer: 3"),
        (CLUB.header, "game: cukas"),
    ],
    ids=["order", "ambiguous", "count", "dealer", "game"],
)
def test_another_deals_record_is_refused_with_the_line_that_it_should_have(text, line):
    with refused("other-deal") as caught:
        TABLE.check(text, allow_illegal=True)
    assert line in caught.value.message


def test_a_cors_record_must_have_the_deals_number():
    with refused("other-deal"):
        CLUB.check(Seating("cors", CLUB.players, 7).play(Random(1)))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (ILLEGAL, "illegal-record"),
        (TABLE.header + "trump: 9S", "incomplete-record"),
        (TABLE.header, "unreadable-record"),
        (PLAYED * 2, "several-records"),
    ],
    ids=lambda value: value[-9:],
)
def test_only_one_valid_record_scores(text, code):
    with refused(code):
        TABLE.check(text)


def test_an_illegal_record_can_be_kept_as_evidence_but_has_no_result():
    verdict = TABLE.check(ILLEGAL, allow_illegal=True)
    assert (verdict.outcome, verdict.fault.seat) == (None, 2)


def test_an_upload_replaces_the_header_in_the_box_and_its_fault_is_marked():
    upload = SimpleUploadedFile("deal.txt", ILLEGAL.encode("cp1257"))
    form = RecordForm({"text": TABLE.header}, {"file": upload}, seating=TABLE, language="lv")
    assert not form.is_valid()
    assert form["text"].value() == ILLEGAL
    assert "<mark>2 attack 7H</mark>" in render_to_string("records/form.html", {"form": form})


def test_a_valid_form_has_the_verdict():
    form = RecordForm({"text": PLAYED}, seating=TABLE)
    assert form.is_valid()
    assert form.verdict.record == read(PLAYED)
