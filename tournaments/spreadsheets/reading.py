"""The one file reader: it finds the table in a file, and gathers the faults of its rows."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from itertools import islice
from textwrap import shorten
from typing import NamedTuple, TypeVar

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.actions import Refusal
from tournaments.core.names import tidy

from . import dates
from .cells import BadCell, check_length, is_blank
from .columns import TOTAL, Term, heading_keyword, index, keyword
from .escaping import unescape
from .grids import Grid, grids
from .workbooks import RawRow

T = TypeVar("T")

MAX_ROWS = 20_000
MAX_ROWS_ABOVE = 30
MAX_CELL_LENGTH = 500
MAX_FAULTS_SHOWN = 50

_TOTALS = index(TOTAL)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+)")


class Fault(NamedTuple):
    row: int
    cause: str

    def __str__(self) -> str:
        return _("Row %(row)s: %(cause)s") % self._asdict()


class FaultyFile(Refusal):
    """Every fault of a file at once, so that one round of mending is enough."""

    def __init__(self, faults: Collection[Fault], *, asks_date_order: bool) -> None:
        self.asks_date_order = asks_date_order
        self.summary = ngettext(
            "Nothing was imported: the file has %(count)s fault.",
            "Nothing was imported: the file has %(count)s faults.",
            len(faults),
        ) % {"count": len(faults)}
        self.faults = sorted(faults, key=lambda fault: fault.row)[:MAX_FAULTS_SHOWN]
        self.is_cut = len(faults) > len(self.faults)
        lines = [self.summary, *map(str, self.faults), *["…"] * self.is_cut]
        super().__init__("faulty-file", "\n".join(lines))


@dataclass
class Row:
    number: int
    cells: dict[Term, str]

    def __getitem__(self, column: Term) -> str:
        return self.cells.get(column, "")


@dataclass
class Worksheet:
    """A file's table. `notes` tell the importer what was passed over."""

    headings: dict[Term, str]
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    asks_date_order: bool = False

    def reject(self, row: Row, cause: str) -> None:
        self.faults.append(Fault(row.number, cause))

    def get(self, row: Row, column: Term, parse: Callable[[str], T]) -> T | None:
        """A cell's value, or None if the cell is blank or at fault."""
        text = row[column]
        if is_blank(text):
            return None
        try:
            _check(text)
            return parse(text)
        except BadCell as problem:
            self.asks_date_order |= isinstance(problem, dates.AmbiguousDate)
            facts = {"column": self.headings[column], "value": Truncator(text).chars(40)}
            self.reject(row, _("“%(value)s” in the column “%(column)s”.") % facts + f" {problem}")
            return None

    def require(self, row: Row, column: Term, parse: Callable[[str], T]) -> T | None:
        if is_blank(row[column]):
            heading = self.headings.get(column, column)
            self.reject(row, _("The column “%(column)s” is empty.") % {"column": heading})
        return self.get(row, column, parse)

    def date_reader(
        self, column: Term, zone: tzinfo, order: dates.DateOrder | None
    ) -> Callable[[str], datetime]:
        """Reads the dates of a column, all of them in the same order of day and month."""
        order = order or dates.order_of(row[column] for row in self.rows)
        return lambda text: dates.moment(text, zone, order)

    def refuse_if_faulty(self) -> None:
        if self.faults:
            raise FaultyFile(self.faults, asks_date_order=self.asks_date_order)


@dataclass
class _Header:
    grid: Grid
    number: int
    cells: list[str]
    columns: list[Term | None]
    below: list[RawRow]

    @property
    def known(self) -> set[Term]:
        return {column for column in self.columns if column}


def read(
    data: bytes,
    columns: Sequence[Term],
    needs: Sequence[Sequence[Term]],
    encoding: str | None = None,
    language: str = "",
) -> Worksheet:
    """Read the table that has these columns, among them at least one of each group in `needs`."""
    known = index(*columns)
    found = grids(data, encoding, language)
    headers = [header for grid in found if (header := _find_header(grid, known))]
    complete = [h for h in headers if all(h.known.intersection(group) for group in needs)]
    if not complete:
        raise _missing_columns(max((h.known for h in headers), key=len, default=set()), needs)
    header = max(complete, key=lambda h: (len(h.known), len(h.cells) if h.grid.separator else 0))
    sheet = Worksheet({c: text for c, text in zip(header.columns, header.cells, strict=True) if c})
    _check_headings(sheet, header)
    if header.grid.sheet_name and len(complete) > 1:
        note = _("Only one sheet of the workbook was read: %(name)s.")
        sheet.notes.append(note % {"name": header.grid.sheet_name})
    rows = [*header.below, *islice(header.grid.rows, MAX_ROWS + 1 - len(header.below))]
    if len(rows) > MAX_ROWS:
        message = _("The file has more than %(limit)s rows.")
        raise Refusal("too-many-rows", message % {"limit": MAX_ROWS})
    for raw in rows:
        _add_row(sheet, header, raw, is_last=raw is rows[-1])
    if not sheet.rows and not sheet.faults:
        raise Refusal("no-rows", _("The file has headings, but no rows below them."))
    return sheet


def _find_header(grid: Grid, known: dict[str, Term]) -> _Header | None:
    """The first of the top rows with the most headings that we know; above it is a title."""
    top = list(islice(grid.rows, MAX_ROWS_ABOVE + 1))
    candidates = []
    for position, (number, cells) in enumerate(top, 1):
        texts = [tidy(cell[:MAX_CELL_LENGTH]) for cell in cells]
        columns = [known.get(heading_keyword(text)) for text in texts]
        if any(columns):
            candidates.append(_Header(grid, number, texts, columns, top[position:]))
    return max(candidates, key=lambda header: len(header.known), default=None)


def _missing_columns(found: set[Term], needs: Sequence[Sequence[Term]]) -> Refusal:
    missing = [" / ".join(map(str, group)) for group in needs if found.isdisjoint(group)]
    message = _("The file needs a row of headings above its data. Not found: %(columns)s.")
    return Refusal("missing-columns", message % {"columns": ", ".join(missing)})


def _check_headings(sheet: Worksheet, header: _Header) -> None:
    ignored = []
    for position, (column, text) in enumerate(zip(header.columns, header.cells, strict=True)):
        if column is None:
            ignored.append(text)
        elif (first := header.columns.index(column)) < position:
            cause = _("“%(first)s” and “%(second)s” mean the same. Rename or remove one column.")
            facts = {"first": header.cells[first], "second": text}
            sheet.faults.append(Fault(header.number, cause % facts))
    sheet.refuse_if_faulty()
    if names := shorten(", ".join(filter(None, ignored)), 300, placeholder="…"):
        sheet.notes.append(_("Columns that were not read: %(columns)s") % {"columns": names})


def _add_row(sheet: Worksheet, header: _Header, raw: RawRow, *, is_last: bool) -> None:
    number, cells = raw
    texts = [unescape(tidy(cell)) for cell in cells]
    row = Row(number, {c: text for c, text in zip(header.columns, texts, strict=False) if c})
    filled = [text for text in row.cells.values() if text]
    if header.grid.separator and (cause := _misalignment(cells, header)):
        sheet.reject(row, cause)
    elif is_last and _is_total(texts):
        sheet.notes.append(_("Row %(row)s holds totals, and was left out.") % {"row": number})
    elif filled and row.cells != sheet.headings:  # Lists pasted together repeat their headings.
        sheet.rows.append(row)


def _misalignment(cells: list[str], header: _Header) -> str | None:
    """Why a CSV row's cells cannot be trusted to stand under their headings."""
    separator, width = header.grid.separator, len(header.cells)
    swallowed = [line for cell in cells for line in cell.split("\n")[1:]]
    if any(line.count(separator) >= width - 1 for line in swallowed) or cells[-1].endswith("\n"):
        return _("A quotation mark is opened and not closed.")
    if any(map(str.strip, cells[width:])):
        cause = _("There are more cells than headings. Put a value with “%(separator)s” in quotes.")
        return cause % {"separator": separator}
    return None


def _is_total(texts: list[str]) -> bool:
    """The word for a total, with nothing but figures beside it."""
    words = [text for text in texts if text and not any(map(str.isdigit, text))]
    return len(words) == 1 and keyword(words[0]) in _TOTALS


def _check(text: str) -> None:
    check_length(text, MAX_CELL_LENGTH)
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise BadCell(_("A letter is damaged. Type it again, and save the file as XLSX."))
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell(_("The spreadsheet shows an error here. Type the value again."))
