"""Bytes to text, for files as people really save them."""

import codecs
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import BinaryIO, Literal

MAX_LINE_LENGTH = 10_000
_BLOCK = 64 * 1024
_LONG_RUN = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){32})")
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_CODE_PAGES = {"lv": ["cp1257", "cp1251"], "ca": ["cp1252"]}


def normalise(text: str, form: Literal["NFC", "NFKC", "NFKD"] = "NFC") -> str:
    """Unicode normalisation in linear time.

    Sorting a run of combining marks is quadratic, so a run longer than any script has is cut up.
    """
    return "".join(unicodedata.normalize(form, piece) for piece in _LONG_RUN.split(text))


def detect(data: bytes, language: str = "") -> str:
    """The likeliest encoding: UTF-8, UTF-16 or a Windows code page used with this language."""
    import chardet  # Only bytes need it, and it takes memory.

    pages = _CODE_PAGES.get(language, ["cp1257", "cp1251", "cp1252"])
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # The first accent may come late.
        include_encodings=_UNICODE + pages,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return (found["encoding"] or "utf-8").removesuffix("-sig")


def decode(data: bytes, encoding: str | None = None, *, language: str = "") -> str:
    """Composed (NFC) text, without a byte order mark.

    Bytes that do not fit a named encoding raise `UnicodeError`. Without a name it never fails:
    a byte that makes no sense becomes U+FFFD.
    """
    text = data.decode(encoding or detect(data, language), "strict" if encoding else "replace")
    return normalise(text.removeprefix("\ufeff"))


def decode_lines(
    stream: BinaryIO,
    encoding: str | None = None,
    *,
    on_encoding: Callable[[str], object] = lambda name: None,
) -> Iterator[str]:
    """Decode a stream of any length as `decode` does, line by line and in constant memory.

    A line is cut just past `MAX_LINE_LENGTH`, so the reader can still tell that it was too long.
    `on_encoding` is called with the encoding once it is known.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for text in _decode_blocks(stream, encoding, on_encoding):
        *whole, rest = (rest + newlines.decode(text)).split("\n")
        rest = rest[: MAX_LINE_LENGTH + 1]
        for line in whole:
            yield normalise(line)
    if rest:
        yield normalise(rest)


def _decode_blocks(
    stream: BinaryIO, encoding: str | None, on_encoding: Callable[[str], object]
) -> Iterator[str]:
    decoder = None
    # A block runs on to the end of its line, so that no guess rests on half a letter.
    while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
        if decoder:
            yield decoder.decode(block)
        elif not encoding and block.isascii() and b"\0" not in block:
            yield block.decode("ascii")
        else:
            on_encoding(name := encoding or detect(block))
            decoder = codecs.getincrementaldecoder(name)("strict" if encoding else "replace")
            yield decoder.decode(block).removeprefix("\ufeff")
    if decoder:
        yield decoder.decode(b"", final=True)
