"""A table that has been read, with the faults, notes and questions that come of it."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.actions import Refusal
from tournaments.core.names import matches

from . import dates
from .cells import BadCell, check_length, is_blank
from .columns import Term
from .headings import MAX_CELL_LENGTH, NAME_COLUMNS, Table, letter
from .people import Question
from .workbooks import NO_VALUE

T = TypeVar("T")

MAX_FAULTS_SHOWN = 50
MAX_NAME_LENGTH = 100

_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+)|Err:\d{3}")


class Fault(NamedTuple):
    row: int
    cause: str
    position: int | None = None  # Of its cell, if one cell is to blame.
    text: str = ""
    sheet: str = ""  # Its name, where several are read.

    def __str__(self) -> str:
        words = _("Row %(row)s: %(cause)s") % {"row": self.row, "cause": self.cause}
        return f"{self.sheet}. {words}" if self.sheet else words


class FaultyFile(Refusal):
    """Every fault of a file at once, so that one round of mending is enough."""

    def __init__(self, faults: Collection[Fault], *, asks_date_order: bool) -> None:
        self.asks_date_order = asks_date_order
        self.summary = ngettext(
            "Nothing was imported: the file has %(count)s fault.",
            "Nothing was imported: the file has %(count)s faults.",
            len(faults),
        ) % {"count": len(faults)}
        self.faults = sorted(faults, key=lambda each: (each.sheet, each.row))[:MAX_FAULTS_SHOWN]
        self.is_cut = len(faults) > len(self.faults)
        lines = [self.summary, *map(str, self.faults), *["…"] * self.is_cut]
        super().__init__("faulty-file", "\n".join(lines))


@dataclass
class Row:
    number: int
    texts: list[str]  # By position.
    cells: dict[Term, str]
    is_anchored: bool = False  # Whether its other cells show that it is no total or signature.

    def __getitem__(self, column: Term) -> str:
        return self.cells.get(column, "")

    @property
    def name(self) -> str:
        """As it is written, unchecked."""
        return " ".join(filter(None, map(self.cells.get, NAME_COLUMNS)))


@dataclass
class Worksheet:
    """A file's table. `notes` tell the importer what was passed over."""

    table: Table
    is_own: bool = False
    label: str = ""  # Its name, where several are read.
    other_sheets: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    left_out: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    doubtful: list[Row] = field(default_factory=list)  # Their names may hold more than a name.
    asks_date_order: bool = False
    first_rows: dict[tuple[str, ...], int] = field(default_factory=dict)  # By what they say.
    sums_tried: int = 0  # Each reads the rows above, so only so many are.

    @property
    def name(self) -> str:
        return self.table.grid.sheet_name

    @cached_property
    def positions(self) -> dict[Term, int]:
        return {term: at for at, term in enumerate(self.table.columns) if term}

    def heading(self, position: int) -> str:
        return self.table.headings[position] or letter(position)

    def heading_of(self, column: Term) -> str:
        return self.heading(self.positions[column]) if column in self.positions else str(column)

    def reject(self, row: Row, cause: str, position: int | None = None) -> None:
        text = "" if position is None else row.texts[position][:MAX_CELL_LENGTH]
        self.faults.append(Fault(row.number, cause, position, text, self.label))

    def get(self, row: Row, column: Term, parse: Callable[[str], T]) -> T | None:
        """A cell's value, or None if the cell is blank or at fault."""
        text = row[column]
        return None if is_blank(text) else self._parse(row, self.positions[column], text, parse)

    def get_at(self, row: Row, position: int, parse: Callable[[str], T]) -> T | None:
        return None if is_blank(row.texts[position]) else self.parse(row, position, parse)

    def parse(self, row: Row, position: int, parse: Callable[[str], T]) -> T | None:
        """Even a cell that looks blank."""
        return self._parse(row, position, row.texts[position], parse)

    def _parse(self, row: Row, position: int, text: str, parse: Callable[[str], T]) -> T | None:
        try:
            _check(text, f"{letter(position)}{row.number}")
            return parse(text)
        except BadCell as problem:
            self.asks_date_order |= isinstance(problem, dates.AmbiguousDate)
            value = "=…" if text == NO_VALUE else Truncator(text).chars(40)
            facts = {"column": self.heading(position), "value": value}
            cause = _("“%(value)s” in the column “%(column)s”.") % facts
            self.reject(row, f"{cause} {problem}", position)
            return None

    def require(self, row: Row, column: Term, parse: Callable[[str], T]) -> T | None:
        if is_blank(row[column]):
            cause = _("The column “%(column)s” is empty.") % {"column": self.heading_of(column)}
            self.reject(row, cause, self.positions.get(column))
        return self.get(row, column, parse)

    def full_name(self, row: Row) -> str | None:
        """A person's name, from one column or from first name and surname apart."""
        columns = [column for column in NAME_COLUMNS if column in self.positions]
        first, written = self.positions[columns[0]], row[columns[0]]
        # Somebody may have registered as `n/a`.
        if written and (self.is_own or (row.is_anchored and written.lower() == "n/a")):
            name = written
        else:
            if all(is_blank(row[column]) for column in columns):
                self.reject(row, _("The name is missing."), first)
            whole, *parts = (self.get(row, column, str) for column in NAME_COLUMNS)
            joined = " ".join(filter(None, parts))
            if whole and joined and not matches(joined, whole):
                cause = _("Two columns give different names: “%(first)s” and “%(second)s”.")
                self.reject(row, cause % {"first": whole, "second": joined}, first)
            name = whole or joined
        if len(re.sub(r" #\d{1,4}$", "", name) if self.is_own else name) > MAX_NAME_LENGTH:
            cause = _("The name is longer than %(limit)s characters.")
            self.reject(row, cause % {"limit": MAX_NAME_LENGTH}, first)
        return name or None

    def date_reader(
        self, column: Term, zone: tzinfo, order: dates.DateOrder | None
    ) -> Callable[[str], datetime]:
        """Reads the dates of a column, all of them in the same order of day and month."""
        order = order or dates.order_of(row[column] for row in self.rows)
        return cache(lambda text: dates.moment(text, zone, order))

    def check_columns(self, *needs: Collection[Term]) -> None:
        """Refuse unless it has rows, and one column of each of these groups."""
        if missing := [group for group in needs if self.table.known.isdisjoint(group)]:
            message = _(
                "No column is known to hold: %(columns)s. Say which it is, or give it that heading."
            )
            columns = ", ".join(" / ".join(map(str, group)) for group in missing)
            words = message % {"columns": columns}
            raise Refusal("missing-columns", f"{self.label}. {words}" if self.label else words)
        if not self.rows and not self.faults:
            raise Refusal("no-rows", _("The file has headings, but no rows below them."))

    def refuse_if_faulty(self) -> None:
        refuse_if_faulty([self])


def refuse_if_faulty(sheets: Iterable[Worksheet]) -> None:
    faulty = [sheet for sheet in sheets if sheet.faults]
    if faults := [fault for sheet in faulty for fault in sheet.faults]:
        raise FaultyFile(faults, asks_date_order=any(each.asks_date_order for each in faulty))


def _check(text: str, cell: str) -> None:
    check_length(text, MAX_CELL_LENGTH)
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise BadCell(_("A letter is damaged. Type it again, and save the file as XLSX."))
    if text == NO_VALUE:
        message = _("The formula in %(cell)s has no stored value. Type it, or save the file anew.")
        raise BadCell(message % {"cell": cell})
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell(_("The spreadsheet shows an error here. Type the value again."))
