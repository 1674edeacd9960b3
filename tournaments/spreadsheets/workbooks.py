"""A script that reads a workbook on standard input, and writes its visible sheets as JSON.

Calamine fills the whole rectangle between a sheet's farthest cells, so a file of 5 kB can ask for
gigabytes, and it aborts when memory runs out. It therefore gets a process of its own.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import IO

ZIP = b"PK\x03\x04"
MEGABYTE = 1024 * 1024
MAX_ROWS = 20_000
MAX_ROWS_ABOVE = 30
MAX_COLUMNS = 1000
MAX_SHEETS = 50
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_MEMORY = 512 * MEGABYTE
NO_VALUE = "#FORMULA!"  # Stands for a formula that was saved without its result.

_XLSX_FORMULA = re.compile(
    rb'<c ((?:(?! t="str")[^>])*?)(?: t="n")?><f\b[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_ODS_FORMULA = re.compile(rb'<table:table-cell ((?:(?!value-type)[^>])*?)table:formula="[^"]*" ?/>')

RawRow = tuple[int, list[str]]


def _sheets(data: bytes) -> Iterator[tuple[str, list[RawRow]]]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    book = load_workbook(_repacked(data) if data.startswith(ZIP) else io.BytesIO(data))
    for sheet in book.sheets_metadata[:MAX_SHEETS]:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            rows = _rows(book.get_sheet_by_name(sheet.name).iter_rows())
            yield sheet.name, list(islice(rows, MAX_ROWS_ABOVE + MAX_ROWS + 2))


def _rows(rows: Iterator[Sequence[object]]) -> Iterator[RawRow]:
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):  # A sparse sheet has a million empty rows.
            cells = [_text(value) for value in row[:MAX_COLUMNS]]
            if any(map(str.strip, cells)):
                yield number, cells


def _repacked(data: bytes) -> io.BytesIO:
    out, room = io.BytesIO(), MAX_UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.infolist():
            with new.open(member.filename, "w") as copy:
                for piece in _pieces(old.open(member), room):
                    room -= copy.write(_errors_as_text(piece))
                    if room < 0:
                        raise MemoryError
    out.seek(0)
    return out


def _pieces(part: IO[bytes], room: int) -> Iterator[bytes]:
    """Cut between an XLSX's rows. Those with only a format, often a million, are left out."""
    rest = b""
    while chunk := part.read(MEGABYTE):
        rows, tag, last = chunk.rpartition(b"<row ")
        if tag:
            rows, rest = rest + rows, tag + last
            if not rows.startswith(tag) or any(mark in rows for mark in (b"<v", b"<is", b"<f")):
                yield rows
        elif len(rest := rest + chunk) > room:
            raise MemoryError
    yield rest


def _errors_as_text(part: bytes) -> bytes:
    """Calamine gives `#N/A` or a formula with no value as empty, which reads as “not paid”."""
    word = NO_VALUE.encode()
    if b"<f" in part:
        part = _XLSX_FORMULA.sub(rb'<c \1 t="str"><v>%s</v></c>' % word, part)
    if b"table:formula" in part:
        as_text = rb'<table:table-cell \1 office:value-type="string" office:string-value="%s"/>'
        part = _ODS_FORMULA.sub(as_text % word, part)
    return part.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b"")


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # All the digits that Excel keeps, and none of the binary noise.
    return value.isoformat() if isinstance(value, date) else str(value)


if __name__ == "__main__":
    if sys.platform == "linux":  # Other systems do not enforce such a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(json.dumps(list(_sheets(sys.stdin.buffer.read()))))
