"""A script that reads a workbook on standard input, and writes its visible sheets as JSON.

Calamine fills the whole rectangle between a sheet's farthest cells, so a file of 5 kB can ask for
gigabytes, and it aborts when memory runs out. It therefore gets a process of its own.
"""

import io
import json
import sys
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date

ZIP = b"PK\x03\x04"
MAX_COLUMNS = 200
MAX_SHEETS = 50
MAX_MEMORY = 512 * 1024 * 1024

RawRow = tuple[int, list[str]]


def _sheets(data: bytes) -> Iterator[tuple[str, list[RawRow]]]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    book = load_workbook(_errors_as_text(data) if data.startswith(ZIP) else io.BytesIO(data))
    for sheet in book.sheets_metadata[:MAX_SHEETS]:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            yield sheet.name, list(_rows(book.get_sheet_by_name(sheet.name).iter_rows()))


def _rows(rows: Iterator[Sequence[object]]) -> Iterator[RawRow]:
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):  # A sparse sheet has a million empty rows.
            cells = [_text(value) for value in row[:MAX_COLUMNS]]
            if any(map(str.strip, cells)):
                yield number, cells


def _errors_as_text(data: bytes) -> io.BytesIO:
    """Calamine gives `#N/A` as an empty cell, which would read as “not paid”."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.infolist():
            part = old.open(member).read(member.file_size)  # Only the size that was checked.
            part = part.replace(b' t="e"', b' t="str"')  # XLSX
            part = part.replace(b' office:string-value=""', b"")  # ODS
            new.writestr(member.filename, part)
    out.seek(0)
    return out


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
