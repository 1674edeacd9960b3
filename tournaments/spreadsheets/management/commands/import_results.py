"""The import_results command."""

from argparse import ArgumentParser
from datetime import date
from typing import Any

from tournaments.clubs.jobs import catch_up
from tournaments.core.commands import find
from tournaments.seasons.models import Season

from ...commands import ImportCommand
from ...results import import_results
from ...season_plan import LAYOUT


class Command(ImportCommand):
    help = "Import a season's finished games from a file or a workbook."
    layout = LAYOUT

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_sheet_option(parser)
        self.add_table_options(parser)
        parser.add_argument(
            "--date",
            metavar="YYYY-MM-DD",
            type=date.fromisoformat,
            help="the day of the games, where the file gives none",
        )

    def handle(self, slug: str, **given: Any) -> None:
        season = find(Season, slug)
        self.import_file(import_results, season, given)
        if season.club.is_shown and not given["dry_run"]:
            catch_up(season.club)  # No server may be running to do it.
