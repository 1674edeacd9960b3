"""Files are read alike in every encoding that people save them in."""

import io
import unicodedata

import pytest

from games.text import MAX_LINE_LENGTH, decode, decode_lines

LATVIAN = (
    "Jānis Bērziņš Pēteris Ģirts Līga Miķelis Kalniņa Ļena Čakste Eķis Kaļva Vēvere Iļja Renē nē"
)
CATALAN = "Èlia Dídac Llorenç Mercè Lluís Lluïsa Òscar Núria Martí García Agnès Marçal Noèlia María"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_or_without_a_mark(encoding):
    text = f"{LATVIAN}\n{CATALAN} 9♠"
    assert decode(text.encode(encoding)) == text
    assert list(decode_lines(io.BytesIO(text.encode(encoding)))) == text.split("\n")


@pytest.mark.parametrize(
    ("names", "page"), [(LATVIAN, "cp1257"), (CATALAN, "cp1252")], ids=["Baltic", "Western"]
)
def test_a_single_name_is_enough_to_tell_the_windows_code_page(names, page):
    assert [decode(name.encode(page)) for name in names.split()] == names.split()


def test_decomposed_letters_are_composed():
    assert decode(unicodedata.normalize("NFD", "Bērziņš").encode()) == "Bērziņš"


def test_one_damaged_byte_leaves_the_rest_of_a_utf8_file_intact():
    assert decode("Jānis Bērziņš".encode() + b"\xff") == "Jānis Bērziņš\ufffd"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1257", "utf-16", "utf-16-le"])
def test_a_stream_is_read_when_its_first_accent_comes_late(encoding):
    lines = ["plain"] * 40_000 + ["Jānis"]
    assert list(decode_lines(io.BytesIO("\r\n".join(lines).encode(encoding)))) == lines


def test_every_kind_of_line_end_ends_one_line():
    assert list(decode_lines(io.BytesIO(b"a\r\nb\rc\n\nd\r"))) == ["a", "b", "c", "", "d"]


def test_an_endless_line_is_not_kept_in_memory():
    long, short = decode_lines(io.BytesIO(b"x" * 1_000_000 + b"\nend"))
    assert MAX_LINE_LENGTH < len(long) < 200_000
    assert short == "end"
