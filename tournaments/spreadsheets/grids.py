"""A file's bytes as grids of text: the ways to split a CSV file, or the sheets of a workbook."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext as _

from games.text import decode, detect
from tournaments.core.actions import Refusal
from tournaments.core.encodings import wrong_encoding

from . import workbooks
from .workbooks import MAX_COLUMNS, MAX_UNPACKED_BYTES, MEGABYTE, ZIP, RawRow

MAX_BYTES = 5 * MEGABYTE
MAX_SHEET_BYTES = 300 * MEGABYTE  # With their empty rows, which are dropped as they are unpacked.
MAX_SECONDS = 30
# The tab is first, so that a list of one column keeps the comma in `Bērziņš, Jānis`.
SEPARATORS = "\t;,|"

_WORKBOOK = (ZIP, b"\xd0\xcf\x11\xe0")
_PDF_OR_PICTURE = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
_OUT_OF_MEMORY = re.compile(rb"MemoryError|memory allocation|limit exceeded")


@dataclass
class Grid:
    """The rows that hold something, numbered as a spreadsheet shows them."""

    rows: Iterator[RawRow]
    separator: str = ""
    sheet_name: str = ""
    is_json: bool = False


def too_large() -> str:
    return _("The file is larger than %(limit)s MB.") % {"limit": MAX_BYTES // MEGABYTE}


def encoding_of(data: bytes, encoding: str | None, language: str) -> str | None:
    """The encoding in which `grids` reads a file, or None if the file is not text."""
    if len(data) > MAX_BYTES or data.startswith(_WORKBOOK + _PDF_OR_PICTURE):
        return None
    return encoding or detect(data, language)


def grids(data: bytes, encoding: str | None, language: str) -> list[Grid]:
    """Every way to read the file. What it is follows from its content, never from its name."""
    if len(data) > MAX_BYTES:
        raise Refusal("file-too-large", too_large())
    if data.startswith(_WORKBOOK):
        return _workbook_grids(data)
    if data.startswith(_PDF_OR_PICTURE):
        raise _unreadable()
    try:
        text = _COLOUR_CODES.sub("", decode(data, encoding, language=language))
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # The fence of a table copied from a chat.
    if not text.strip():
        raise Refusal("empty-file", _("The file is empty."))
    if records := _records(text):
        return [records]
    # Excel writes the separators of every row that has a format.
    end = re.compile(r"[^\r\n]*").match(text, len(text.rstrip(SEPARATORS + ' "\r\n')))
    separators, text = SEPARATORS, text[: end.end() + 1] if end else text
    if hint := re.match(r'(?i)"?sep=([^\r\n"])"?[;,\t]*(\r\n?|\n)', text):
        separators, text = hint[1] + SEPARATORS, text[hint.end() :]
    return [Grid(_text_rows(text, separator), separator) for separator in separators]


def _records(text: str) -> Grid | None:
    """A JSON list of objects, as our exports write it."""
    try:
        records = json.loads(text) if re.match(r"\s*\[\s*\{", text) else None
    except (ValueError, RecursionError):
        raise _unreadable() from None
    if not records:
        return None
    if not all(isinstance(record, dict) for record in records):
        raise _unreadable()
    keys = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    if "amount" in keys and "paid" in keys:  # It only says whether the amount is enough.
        keys.remove("paid")
    rows = (["" if r.get(key) is None else str(r[key]) for key in keys] for r in records)
    return Grid(enumerate(chain([keys], rows), 1), is_json=True)


def _text_rows(text: str, separator: str) -> Iterator[RawRow]:
    rows = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            if any(map(str.strip, cells)):
                yield number, cells[:MAX_COLUMNS]
    except csv.Error:
        message = _("Row %(row)s is far too long. A quotation mark may have been left open.")
        raise Refusal("unreadable-file", message % {"row": number + 1}) from None


def _workbook_grids(data: bytes) -> list[Grid]:
    if data.startswith(ZIP) and _is_too_large_unpacked(data):
        message = _("Unpacked, the file is larger than %(limit)s MB.")
        raise Refusal("file-too-large", message % {"limit": MAX_UNPACKED_BYTES // MEGABYTE})
    script = [sys.executable, "-P", workbooks.__file__]
    try:
        done = subprocess.run(script, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_many_cells() from None
    if done.returncode:
        raise _too_many_cells() if _OUT_OF_MEMORY.search(done.stderr) else _unreadable()
    return [Grid(map(tuple, rows), sheet_name=name) for name, rows in json.loads(done.stdout)]


def _is_too_large_unpacked(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = [
                (each.file_size, "worksheets/" in each.filename) for each in archive.infolist()
            ]
    except Exception as error:  # A damaged archive can make zipfile raise nearly anything.
        raise _unreadable() from error
    sheets = sum(size for size, is_sheet in sizes if is_sheet)
    return sheets > MAX_SHEET_BYTES or sum(size for size, _ in sizes) - sheets > MAX_UNPACKED_BYTES


def _too_many_cells() -> Refusal:
    message = _("The workbook spans too many cells. Copy the table alone into a new file.")
    return Refusal("file-too-large", message)


def _unreadable() -> Refusal:
    return Refusal(
        "unreadable-file",
        _("This file cannot be read. Save it again as XLSX or CSV, without a password."),
    )
