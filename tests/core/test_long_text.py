"""A run of combining marks takes quadratic time to normalise, so none reaches Unicode whole."""

import unicodedata

import pytest

import games
from games.text import decode, normalise
from tests.registration.samples import make_event
from tournaments.core.names import fold

MARKS = "a" + "\u0301" * 40_000 + "\u0323" * 40_000


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that Unicode's own function is given."""
    lengths, real = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text)
    )
    return lengths


def test_a_name_far_over_its_limit_is_refused_before_it_is_normalised(db, client, normalised):
    event = make_event()
    page = client.post("/events/cup/register/", {"name": MARKS})
    assert "at most 100 characters (it has 80001)" in page.text
    assert max(normalised) < 100
    assert not event.entries.exists()


@pytest.mark.parametrize(
    "read", [lambda text: decode(text.encode()), games.check, fold], ids=["file", "record", "name"]
)
def test_a_long_run_of_marks_is_normalised_in_short_pieces(read, normalised):
    read(MARKS)
    assert 0 < max(normalised) <= 32


def test_ordinary_text_is_composed_as_unicode_composes_it():
    assert normalise("Be\u0304rzin\u0326s\u030c e\u0301" + "," * 40) == "Bērzin\u0326š é" + "," * 40
