"""Writing a table as CSV, XLSX or JSON, so that it opens as it was written."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.translation import get_language

from .columns import Term
from .escaping import escape, unescape

if TYPE_CHECKING:
    from openpyxl import Workbook

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
MAX_COLUMN_WIDTH = 45
_LIKE_A_CODE = re.compile("(?=_x[0-9A-Fa-f]{4}_)")  # XLSX would read it as one letter.


@dataclass(frozen=True)
class Export:
    """The same list twice: as a table for people, and as records for programs."""

    columns: Sequence[Term | str]
    rows: Sequence[Sequence[object]]
    records: Sequence[Mapping[str, object]]


def write(export: Export, file_format: str) -> bytes:
    return {"csv": _csv, "json": _json, "xlsx": _xlsx}[file_format](export)


def _json(export: Export) -> bytes:
    return (json.dumps(export.records, ensure_ascii=False, indent=2) + "\n").encode()


def _csv(export: Export) -> bytes:
    # Where Excel writes a decimal comma, it expects semicolons between the cells.
    separator, point = (";", ",") if get_language() in {"lv", "ca"} else (",", ".")

    def text(cell: object) -> str:
        if isinstance(cell, str):
            return escape(cell)
        if isinstance(cell, datetime):
            return f"{cell:%Y-%m-%d %H:%M:%S}"
        return "" if cell is None else str(cell).replace(".", point)

    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(escape(str(column)) for column in export.columns)
    writer.writerows(map(text, row) for row in export.rows)
    return out.getvalue().encode("utf-8-sig")  # Excel takes a file for UTF-8 only by this mark.


def _xlsx(export: Export) -> bytes:
    from openpyxl import Workbook  # It is slow to import, and most runs never need it.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    table: list[Sequence[object]] = [list(map(str, export.columns)), *export.rows]
    for row_number, row in enumerate(table, 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number)
            if value and isinstance(value, str):
                # A typed cell needs no mark, unless an import would mistake its text for one.
                text = value if unescape(value) == value else escape(value)
                cell.value = _LIKE_A_CODE.sub("_x005F", text)
                cell.data_type, cell.number_format = "s", "@"
            elif isinstance(value, datetime):
                cell.value = value.replace(tzinfo=None, microsecond=0)
                cell.number_format = "yyyy-mm-dd hh:mm"
            elif isinstance(value, date):
                cell.value, cell.number_format = value, "yyyy-mm-dd"
            elif isinstance(value, int | float | Decimal):
                cell.value = value
                cell.number_format = "0.00" if isinstance(value, Decimal) else "General"
    for number, column in enumerate(sheet.iter_cols(), 1):
        column[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in column) + 3
        sheet.column_dimensions[get_column_letter(number)].width = min(width, MAX_COLUMN_WIDTH)
    sheet.freeze_panes = "A2"
    return _saved(book)


def _saved(book: "Workbook") -> bytes:
    """As `book.save`, but with no temporary file, for which a full disk has no room."""
    from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    out = io.BytesIO()
    archive = ZipFile(out, "w", ZIP_DEFLATED)

    class InMemory(ExcelWriter):
        def write_worksheet(self, ws: Any) -> None:
            writer = WorksheetWriter(ws, io.BytesIO())
            writer.write()
            ws._drawing, ws._rels = SpreadsheetDrawing(), writer._rels  # type: ignore[attr-defined]
            archive.writestr(ws.path[1:], writer.read())
            self.manifest.append(ws)

    InMemory(book, archive).save()
    return out.getvalue()
