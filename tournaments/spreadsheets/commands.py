"""What the import commands share, and what the export commands share."""

import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.core.actions import COMMAND_LINE, Refusal
from tournaments.core.commands import CccjCommand
from tournaments.core.encodings import ENCODING_HELP, codec_name, encoding_note
from tournaments.core.models import Scope
from tournaments.core.names import listing, tidy

from . import importing
from .columns import index, keyword
from .dates import DateOrder
from .grids import MAX_BYTES, encoding_of
from .headings import Layout
from .importing import Importer
from .options import SKIP, SOMEBODY_NEW, Cells, Money, Options
from .writing import CONTENT_TYPES, Export, write

OPTION_FOR = {
    "missing-columns": "--column FIELD=HEADING",
    "needs-cells": "--cells",
    "needs-date": "--date",
    "needs-game": "--game",
}


class ImportCommand(CccjCommand):
    layout: ClassVar[Layout]
    scope_name: ClassVar[str] = "SLUG"

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, fields = parser.add_argument, ", ".join(term.key for term in self.layout.columns)
        add("slug", metavar=self.scope_name)
        add("file", metavar="FILE", help="CSV, JSON, XLSX, XLS or ODS; - is standard input")
        add(
            "--dry-run", action="store_true", help="show what would be imported, and change nothing"
        )
        add("--update", action="store_true", help="also apply what differs from what is here")
        add(
            "--dates",
            choices=DateOrder.values,
            help="whether the day or the month comes first in 01/02/2026",
        )
        add("--encoding", metavar="NAME", help=ENCODING_HELP)
        repeated = partial(add, action="append", default=[])
        repeated("--column", metavar="FIELD=HEADING", help=f"say what a column is: {fields}")
        repeated("--skip", metavar="HEADING", help="pass a column over")
        repeated("--keep-row", metavar="N", type=int, help="read a row that looks like a total")
        repeated("--same", metavar="WRITTEN=KNOWN", help="say who a name in the file is")
        repeated("--new", metavar="WRITTEN", help="say that a name in the file is somebody new")

    def add_sheet_option(self, parser: ArgumentParser) -> None:
        parser.add_argument("--sheet", metavar="NAME", help="by default, the one that fits best")

    def add_table_options(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--cells", choices=Cells.values, help="what a table with a column for each game holds"
        )
        parser.add_argument("--game", metavar="NAME", help="the game, where the file names none")

    def import_file(self, importer: Importer, scope: Scope, given: dict[str, Any]) -> None:
        options, data, dry_run = self._options(given), _read(given["file"]), given["dry_run"]
        if (used := encoding_of(data, options.encoding, scope.language)) and used != "utf-8":
            self.note(encoding_note(used))
        try:
            with timezone.override(scope.zone):
                report = importing.run(
                    importer, scope, COMMAND_LINE, data, options, dry_run=dry_run
                )
        except Refusal as refusal:
            if refusal.code in OPTION_FOR:
                refusal.message += f" ({OPTION_FOR[refusal.code]})"
            raise
        for item in report.items if dry_run else ():
            sign = "+" if item.is_new else "~" if item.differences else "="
            self.stdout.write("\t".join([sign, *item.cells]))
        self.stdout.write(report.summary)
        for item in report.differing:
            where = _("Row %(row)s: %(cause)s") % {"row": item.row, "cause": item.cells[0]}
            self.note(f"{where}. {'; '.join(item.differences)}")
        if report.differing and not options.update:
            self.note(_("What differs stays as it is. --update applies it."))
        for note in report.notes:
            self.note(note)
        if dry_run:
            self.note(_("This was a dry run. Nothing has been changed."))

    def _options(self, given: dict[str, Any]) -> Options:
        terms, columns = index(*self.layout.columns), dict.fromkeys(given["skip"], SKIP)
        for field, heading in map(_pair, given["column"]):
            if not (term := terms.get(keyword(field))):
                message = _("“%(name)s” is not a field. Write one of these: %(fields)s.")
                fields = listing(term.key for term in self.layout.columns)
                raise Refusal("unknown-field", message % {"name": field, "fields": fields})
            columns[heading] = term.key
        people = dict.fromkeys(map(tidy, given["new"]), SOMEBODY_NEW)
        return Options(
            date_order=given["dates"] and DateOrder(given["dates"]),
            overflow_waits=given.get("wait", False),
            encoding=given["encoding"] and codec_name(given["encoding"]),
            sheet=given.get("sheet") or "",
            columns=columns,
            kept_rows=frozenset(given["keep_row"]),
            people=people | dict(map(_pair, given["same"])),
            update=given["update"],
            money=Money.LEAVE if given.get("without_money") else None,
            cells=given.get("cells") and Cells(given["cells"]),
            game=tidy(given.get("game") or ""),
            day=given.get("date"),
        )


def _pair(text: str) -> tuple[str, str]:
    first, _equals, second = map(tidy, text.partition("="))
    if not (first and second):
        message = _("“%(value)s” needs two parts, with = between them.")
        raise Refusal("not-a-pair", message % {"value": text})
    return first, second


class ExportCommand(CccjCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument(
            "--format", choices=CONTENT_TYPES, help="by default, the output's ending, or else csv"
        )
        parser.add_argument("--output", metavar="FILE", help="by default, standard output")

    def export(self, export: Export, given: dict[str, Any]) -> None:
        path = Path(given["output"]) if given["output"] not in {None, "-"} else None
        ending = path.suffix[1:].lower() if path else ""
        file_format = given["format"] or (ending if ending in CONTENT_TYPES else "csv")
        with translation.override("en"):  # Scripts rely on the headings and the separator.
            data = write(export, file_format)
        if path:
            try:
                path.write_bytes(data)
            except OSError as error:
                message = _("The file cannot be written: %(path)s (%(cause)s).")
                facts = {"path": path, "cause": error.strerror}
                raise Refusal("unwritable-file", message % facts) from None
        elif file_format == "xlsx" and self.stdout.isatty():
            raise Refusal("needs-output", _("A workbook needs a file. Name one with --output."))
        elif stream := getattr(self.stdout, "buffer", None):
            stream.write(data)  # As bytes, whatever the console's encoding is.
        else:
            self.stdout.write(data.decode(), ending="")


def _read(name: str) -> bytes:
    """One byte past the limit is enough to tell that a file is too large."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        message = _("The file cannot be read: %(path)s (%(cause)s).")
        facts = {"path": name, "cause": error.strerror}
        raise Refusal("unreadable-file", message % facts) from None
