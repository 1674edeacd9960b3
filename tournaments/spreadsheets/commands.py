"""What the import commands share, and what the export commands share."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.core.actions import COMMAND_LINE, Refusal
from tournaments.core.commands import CccjCommand
from tournaments.core.encodings import ENCODING_HELP, codec_name, encoding_note

from . import importing
from .dates import DateOrder
from .grids import MAX_BYTES, encoding_of
from .importing import C, Importer, Options
from .writing import CONTENT_TYPES, Export, write


class ImportCommand(CccjCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument(
            "file", metavar="FILE", help="CSV, XLSX, XLS or ODS; - is standard input"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would be imported, and change nothing"
        )
        parser.add_argument(
            "--dates",
            choices=DateOrder.values,
            help="whether the day or the month comes first in 01/02/2026",
        )
        parser.add_argument("--encoding", metavar="NAME", help=ENCODING_HELP)

    def import_file(self, importer: Importer[C], competition: C, given: dict[str, Any]) -> None:
        order = given["dates"] and DateOrder(given["dates"])
        encoding = given["encoding"] and codec_name(given["encoding"])
        options = Options(order, given.get("wait", False), encoding)
        data, dry_run = _read(given["file"]), given["dry_run"]
        if (used := encoding_of(data, encoding, competition.language)) and used != "utf-8":
            self.note(encoding_note(used))
        with timezone.override(competition.zone):
            report = importing.run(
                importer, competition, COMMAND_LINE, data, options, dry_run=dry_run
            )
        for item in report.items if dry_run else ():
            self.stdout.write("\t".join(["+" if item.is_new else "=", *item.cells]))
        self.stdout.write(report.summary)
        for note in report.notes:
            self.note(note)
        if dry_run:
            self.note(_("This was a dry run. Nothing has been changed."))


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
