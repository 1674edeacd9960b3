"""A file as its preview shows it: how it was read, what is wrong or open, and what would follow."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.models import Scope
from tournaments.core.names import listing, tidy
from tournaments.seasons.models import Season
from tournaments.seasons.services.seasons import usual_kinds

from . import columns as c
from . import importing
from .headings import NAME_COLUMNS, letter
from .importing import Report
from .offers import Offer
from .options import SKIP, Money, Options, SheetChoices
from .people import Question
from .worksheet import Fault, Worksheet

ROWS_SHOWN = 6
MOST_QUESTIONS = 300
MOST_ROWS_LISTED = 100
MOST_NAMES_TO_CHECK = 30
LONGEST_CELL = 40


class Column(NamedTuple):
    position: int
    letter: str
    heading: str
    key: str  # Of what it is taken for.


@dataclass
class Shown:
    """One sheet."""

    sheet: Worksheet
    choices: SheetChoices

    @property
    def columns(self) -> list[Column]:
        table = self.sheet.table
        return [
            Column(at, letter(at), heading, term.key if term else SKIP)
            for at, (heading, term) in enumerate(zip(table.headings, table.columns, strict=True))
            if term or heading or table.values(at)
        ]

    @property
    def rows(self) -> list[tuple[int, list[str]]]:
        """The first, as they were read."""
        shown = [column.position for column in self.columns]
        rows = [*self.sheet.rows[:ROWS_SHOWN], *self.sheet.left_out[:ROWS_SHOWN]]
        rows = sorted(rows, key=lambda row: row.number)[:ROWS_SHOWN]
        return [(row.number, [row.texts[at] for at in shown]) for row in rows]

    @property
    def header_rows(self) -> list[tuple[int, str]]:
        """Those that could be the headings."""
        top = self.sheet.table.top
        return [(n, tidy(", ".join(filter(None, cells[:6]))[:LONGEST_CELL])) for n, cells in top]

    @property
    def set_aside(self) -> list[tuple[int, str, bool]]:
        """The rows that are left out or put back: each in words, and whether it is read."""
        back = [(row, True) for row in self.sheet.rows if self.choices.rows.get(row.number)]
        rows = [*back, *((row, False) for row in self.sheet.left_out)]
        shown = sorted((row.number, listing(filter(None, row.texts)), read) for row, read in rows)
        return shown[:MOST_ROWS_LISTED]

    @property
    def doubtful(self) -> list[tuple[int, int, str]]:
        """The cells of names that may hold something else too."""
        sheet = self.sheet
        positions = [at for term, at in sheet.positions.items() if term in NAME_COLUMNS]
        rows = () if sheet.faults else sheet.doubtful[:MOST_NAMES_TO_CHECK]
        return [(row.number, at, row.texts[at]) for row in rows for at in positions]

    @property
    def mended(self) -> list[tuple[int, int, str, str]]:
        """Those that are right now. A cell that is still wrong is among the faults."""
        wrong = {(fault.row, fault.position) for fault in self.sheet.faults}
        wrong |= {(row, at) for row, at, _text in self.doubtful}
        return [
            (row, at, f"{letter(at)}{row}", text)
            for (row, at), text in self.choices.mends.items()
            if (row, at) not in wrong
        ]


@dataclass
class Preview:
    offer: Offer
    scope: Scope
    options: Options
    sheets: list[Worksheet] = field(default_factory=list)
    report: Report | None = None
    refusal: Refusal | None = None

    def read(self, data: bytes) -> None:
        importer = self.offer.importer
        try:
            self.sheets = importer.read(self.scope, data, self.options)
            self.report = importing.planned(importer, self.scope, self.sheets, self.options)[
                1
            ].report
        except Refusal as refusal:
            self.refusal = refusal

    @cached_property
    def shown(self) -> list[Shown]:
        choices = self.options.sheets
        return [Shown(sheet, choices.get(sheet.name, SheetChoices())) for sheet in self.sheets]

    @property
    def terms(self) -> list[tuple[str, str]]:
        terms = ((term.key, capfirst(str(term))) for term in self.offer.layout.columns)
        return [(SKIP, _("(skip)")), *terms]

    @cached_property
    def questions(self) -> list[Question]:
        """One for each name, the open ones first."""
        by_name: dict[str, Question] = {}
        for question in (each for sheet in self.sheets for each in sheet.questions):
            if question.name not in by_name or question.answer is None:
                by_name[question.name] = question
        asked = sorted(by_name.values(), key=lambda each: each.answer is not None)
        return asked[:MOST_QUESTIONS]

    @property
    def has_open_questions(self) -> bool:
        is_open = any(question.answer is None for question in self.questions)
        return is_open or bool(self.report and self.report.asks_about_money)

    @property
    def money(self) -> str:
        is_open = self.report and self.report.asks_about_money
        return self.options.money or ("" if is_open else Money.BRING)

    @property
    def faults(self) -> list[tuple[Fault, str, bool]]:
        """Each with its sheet's name, and whether it is the first of a row that can be left out."""
        seen, found = set(), []
        for fault in getattr(self.refusal, "faults", ()):
            sheet = next(each for each in self.sheets if each.label == fault.sheet)
            is_first = (fault.sheet, fault.row) not in seen and fault.row != sheet.table.number
            found.append((fault, sheet.name, is_first))
            seen.add((fault.sheet, fault.row))
        return found

    @property
    def asks_about_games(self) -> bool:
        """Whether a sheet of results leaves its cells' meaning, its game or its day to be said."""
        if self.offer.key == "event":
            return False
        return any(not {c.DATE, c.GAME} <= sheet.table.known for sheet in self.sheets)

    @property
    def games(self) -> list[str]:
        scope = self.scope
        kinds = scope.kinds.all() if isinstance(scope, Season) else usual_kinds(Season())
        return [kind.name for kind in kinds]
