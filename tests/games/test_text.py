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
    ("data", "language", "name"),
    [
        (b"\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2", "lv", "Иван Петров"),
        (b"\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2", "en", "Иван Петров"),
        (b"Andris Bu\xefs", "lv", "Andris Buļs"),
        (b"Llu\xefsa Puig", "ca", "Lluïsa Puig"),
    ],
)
def test_a_single_name_is_read_in_a_code_page_of_its_language(data, language, name):
    assert decode(b"name\n" + data, language=language) == f"name\n{name}"


@pytest.mark.parametrize(("text", "page"), [(LATVIAN, "cp1257"), (CATALAN, "cp1252")])
def test_a_list_of_names_needs_no_language(text, page):
    assert decode(text.encode(page)) == text


def test_a_named_encoding_is_obeyed():
    assert decode(b"Bu\xefs", "cp1252", language="lv") == "Buïs"
    assert list(decode_lines(io.BytesIO(b"Bu\xefs"), "cp1251")) == ["Buпs"]


def test_decomposed_letters_are_composed():
    assert decode(unicodedata.normalize("NFD", "Bērziņš").encode()) == "Bērziņš"


def test_bytes_that_fit_nothing_are_replaced_unless_the_encoding_was_named():
    assert decode(b"Anna \x81 Puig", language="ca") == "Anna \ufffd Puig"
    with pytest.raises(UnicodeError):
        decode(b"Anna \x81 Puig", "utf-8")


def test_a_long_file_is_read_when_its_first_accent_comes_late():
    text = "plain\n" * 50_000 + "Jānis"
    assert decode(text.encode("cp1257"), language="lv") == text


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
