"""Bytes to text, for files as people really save them."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO, Literal

MAX_LINE_LENGTH = 10_000
_BLOCK = 64 * 1024
_LONG_RUN = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){32})")

# The Baltic and Western code pages use the same bytes for č and è, ē and ç, ķ and í, ļ and ï,
# ņ and ò. In each pair one is a vowel and the other is not, so the neighbours tell them apart.
_UNLIKELY = {
    "cp1257": re.compile(
        r"""
        [^\x00-\x7fāčēģīķļņšūž]
        | [čķļņ](?![aāeēiīouūčģķļņšžjk]|sk|(?<=ļ)v|\b)
        | [bcdfghjmpqvxz][čķ] | [lr]ķ[ao]
        | [^aāeēiīouū][čķļņ]\b
        | ē[aeiou] | [aeiou]ē | \w{3}enē\b
        """,
        re.VERBOSE,
    ),
    "cp1252": re.compile(
        r"""
        [^\x00-\x7fàáçèéíïñòóúü]
        | ç(?![aàoòóuú]|s?\b) | [^aeiounrl\W]ç
        | (?<![aeiou])ï | ï[aeou](?!\b|[nv]) | ï(j|sk)
        | [èò][aeou] | (?<![gq])[au][èò] | [èò]i\b
        | í[eiu] | ií | \bí[aeiou]
        """,
        re.VERBOSE,
    ),
}


def normalise(text: str, form: Literal["NFC", "NFKC", "NFKD"] = "NFC") -> str:
    """Unicode normalisation in linear time.

    Sorting a run of combining marks is quadratic, so a run longer than any script has is cut up.
    """
    return "".join(unicodedata.normalize(form, piece) for piece in _LONG_RUN.split(text))


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or a Windows Baltic or Western code page as composed (NFC) text.

    It never fails: a byte that makes no sense becomes U+FFFD.
    """
    return normalise(data.decode(_encoding_of(data), "replace"))


def decode_lines(stream: BinaryIO) -> Iterator[str]:
    """Decode a stream of any length, line by line and in constant memory.

    A line is cut just past `MAX_LINE_LENGTH`, so the reader can still tell that it was too long.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for text in _decode_blocks(stream):
        *whole, rest = (rest + newlines.decode(text)).split("\n")
        rest = rest[: MAX_LINE_LENGTH + 1]
        for line in whole:
            yield normalise(line)
    if rest:
        yield normalise(rest)


def _decode_blocks(stream: BinaryIO) -> Iterator[str]:
    decoder = None
    # A block runs on to the end of its line, so that no guess rests on half a letter.
    while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
        if decoder is None and (not block.isascii() or b"\0" in block):
            decoder = codecs.getincrementaldecoder(_encoding_of(block))("replace")
        yield decoder.decode(block) if decoder else block.decode("ascii")
    if decoder:
        yield decoder.decode(b"", final=True)


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows by the zero in one half of every Latin letter.
    head = data[:_BLOCK]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    if _is_mostly_utf8(data):
        return "utf-8-sig"
    return min(_UNLIKELY, key=lambda page: _oddities(data, page))


def _is_mostly_utf8(data: bytes) -> bool:
    """One damaged byte must not turn every other letter of a UTF-8 file into nonsense."""
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return damaged <= beyond_ascii / 2


def _oddities(data: bytes, page: str) -> int:
    # Dashes, quotes and the euro sign are alike in both pages, so they count against both.
    return len(_UNLIKELY[page].findall(data.decode(page, "replace").lower()))
