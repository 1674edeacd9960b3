"""The import_entrants command."""

from argparse import ArgumentParser
from typing import Any

from tournaments.core.commands import find
from tournaments.registration.models import Event

from ...commands import ImportCommand
from ...entrants import import_entrants
from ...entry_rows import LAYOUT


class Command(ImportCommand):
    help = "Import an event's entry list from a file or a workbook."
    layout = LAYOUT

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_sheet_option(parser)
        parser.add_argument(
            "--without-money", action="store_true", help="leave the fees and check-ins behind"
        )
        parser.add_argument(
            "--waiting-list",
            dest="wait",
            action="store_true",
            help="put those for whom there is no place on the waiting list",
        )

    def handle(self, slug: str, **given: Any) -> None:
        self.import_file(import_entrants, find(Event, slug), given)
