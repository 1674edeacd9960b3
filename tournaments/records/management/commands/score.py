"""`cccj score`: validate and score files of recorded deals."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

import games
from games import CorsRecord, Status, Verdict
from games.cors.game import Game
from games.text import decode_lines
from tournaments.core.commands import CccjCommand
from tournaments.core.encodings import ENCODING_HELP, codec_name, encoding_note, wrong_encoding
from tournaments.core.names import fold, tidy
from tournaments.records.describe import STATUS_LABELS, scores, summary

NOT_VALID, NOT_READ = 1, 2


class Tally:
    """The running totals of consecutive Cors deals of the same players."""

    def __init__(self) -> None:
        self.table: list[str] = []
        self.game: Game | None = None

    def after(self, verdict: Verdict) -> Iterator[str]:
        record = verdict.record
        if record is None:
            return
        table = list(map(fold, record.players)) if isinstance(record, CorsRecord) else []
        if table != self.table or (self.game and self.game.is_over):
            self.table, self.game = table, Game(len(table)) if table else None
        if not self.game or not verdict.outcome:
            return
        self.game.add(verdict.outcome)
        if len(self.game.deals) > 1:
            yield _("Totals: %(points)s.") % {"points": scores(record.players, self.game.totals)}
        if winners := [record.players[seat - 1] for seat in self.game.winners]:
            facts = {"limit": self.game.limit, "names": ", ".join(winners)}
            yield _("The limit of %(limit)s is reached. First place: %(names)s.") % facts


class Command(CccjCommand):
    help = "Validate and score recorded deals, and the score sheets of whole games."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
        parser.add_argument("--json", action="store_true", help="one verdict a line")
        parser.add_argument("--encoding", metavar="NAME", help=ENCODING_HELP)

    def handle(self, *args: Any, **options: Any) -> None:
        self.exit_status, tally = 0, Tally()
        encoding = options["encoding"] and codec_name(options["encoding"])
        for name in options["files"]:
            for verdict in self.verdicts(name, encoding):
                if verdict.status is not Status.VALID:
                    self.exit_status = max(self.exit_status, NOT_VALID)
                if options["json"]:
                    self.stdout.write(json.dumps(verdict.as_json(_)))
                    continue
                label = STATUS_LABELS[verdict.status]
                # Names come from the file, and must not be able to send codes to a terminal.
                self.stdout.write(tidy(f"{name}:{verdict.line}: {label}. {summary(verdict)}"))
                for line in tally.after(verdict):
                    self.stdout.write(f"  {tidy(line)}")
        if self.exit_status:
            sys.exit(self.exit_status)

    def verdicts(self, name: str, encoding: str | None) -> Iterator[Verdict]:
        """A file that cannot be read does not stop the ones after it."""

        def say(used: str) -> None:
            if used != "utf-8":
                self.note(f"{name}: {encoding_note(used)}")

        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                yield from games.check_all(decode_lines(file, encoding, on_encoding=say))
        except UnicodeError:
            self.note(f"{name}: {wrong_encoding(encoding).message}")
            self.exit_status = NOT_READ
        except OSError as error:
            facts = {"file": name, "reason": error.strerror}
            self.note(_("The file “%(file)s” cannot be read: %(reason)s") % facts)
            self.exit_status = NOT_READ
