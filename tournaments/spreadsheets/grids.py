"""A file's bytes as grids of text: the ways to split a CSV file, or the sheets of a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.text import decode, detect
from tournaments.core.actions import Refusal
from tournaments.core.encodings import wrong_encoding

if TYPE_CHECKING:
    from openpyxl import Workbook

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_COLUMNS = 200
MAX_SHEETS = 50
# The tab is first, so that a list of one column keeps the comma in `Bērziņš, Jānis`.
SEPARATORS = "\t;,|"

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF_OR_PICTURE = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")

RawRow = tuple[int, list[str]]


@dataclass
class Grid:
    """The rows that hold something, numbered as a spreadsheet shows them and read on demand."""

    rows: Iterator[RawRow]
    separator: str = ""
    sheet_name: str = ""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The file is larger than %(limit)s MB.")
        raise Refusal("file-too-large", message % {"limit": MAX_BYTES // MEGABYTE})


def encoding_of(data: bytes, encoding: str | None, language: str) -> str | None:
    """The encoding in which `grids` reads a file, or None if the file is not text."""
    if len(data) > MAX_BYTES or data.startswith((_ZIP, _OLD_OFFICE, *_PDF_OR_PICTURE)):
        return None
    return encoding or detect(data, language)


def grids(data: bytes, encoding: str | None, language: str) -> list[Grid]:
    """Every way to read the file. What it is follows from its content, never from its name."""
    check_size(len(data))
    if data.startswith(_ZIP):
        book = _open_workbook(data)
        return [
            Grid(_workbook_rows(book, sheet.title), sheet_name=sheet.title)
            for sheet in book.worksheets[:MAX_SHEETS]
            if sheet.sheet_state == "visible"
        ]
    if data.startswith((_OLD_OFFICE, *_PDF_OR_PICTURE)):
        raise _unreadable()
    try:
        text = _COLOUR_CODES.sub("", decode(data, encoding, language=language))
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # The fence of a table copied from a chat.
    if not text.strip():
        raise Refusal("empty-file", _("The file is empty."))
    separators = SEPARATORS
    if hint := re.match(r'(?i)"?sep=([^\r\n"])"?[;,\t]*(\r\n?|\n)', text):
        separators, text = hint[1] + SEPARATORS, text[hint.end() :]
    return [Grid(_text_rows(text, separator), separator) for separator in separators]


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


def _open_workbook(data: bytes) -> "Workbook":
    from openpyxl import load_workbook  # It is slow to import, and most runs never need it.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked <= MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):  # About styles, which we do not read.
                return load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception as error:  # A damaged workbook can make openpyxl raise nearly anything.
        raise _unreadable() from error
    message = _("Unpacked, the file is larger than %(limit)s MB.")
    raise Refusal("file-too-large", message % {"limit": MAX_UNPACKED_BYTES // MEGABYTE})


def _workbook_rows(book: "Workbook", title: str) -> Iterator[RawRow]:
    sheet = book[title]
    sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
    try:
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = [_text(value) for value in row[:MAX_COLUMNS]]
            if any(map(str.strip, cells)):
                yield number, cells
    except Exception as error:
        raise _unreadable() from error


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # All the digits that Excel keeps, and none of the binary noise.
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value)


def _unreadable() -> Refusal:
    return Refusal(
        "unreadable-file",
        _("This file cannot be read. Save it again as XLSX or CSV, without a password."),
    )
