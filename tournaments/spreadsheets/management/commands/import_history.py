"""The import_history command."""

from argparse import ArgumentParser
from typing import Any

from tournaments.clubs.jobs import catch_up
from tournaments.core.commands import find
from tournaments.core.models import Club

from ...commands import ImportCommand
from ...history import import_history
from ...season_plan import LAYOUT


class Command(ImportCommand):
    help = "Import a workbook with a sheet for each past year. Each becomes a closed season."
    layout = LAYOUT
    scope_name = "CLUB"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_table_options(parser)

    def handle(self, slug: str, **given: Any) -> None:
        club = find(Club, slug)
        club = club.joined_to or club
        self.import_file(import_history, club, given)
        if not given["dry_run"]:
            catch_up(club)  # No server may be running to do it.
