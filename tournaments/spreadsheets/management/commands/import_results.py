"""The import_results command."""

from typing import Any

from tournaments.clubs.jobs import catch_up
from tournaments.core.commands import find
from tournaments.seasons.models import Season

from ...commands import ImportCommand
from ...results import import_results


class Command(ImportCommand):
    help = "Import a season's finished games from a CSV file or a workbook."

    def handle(self, slug: str, **given: Any) -> None:
        season = find(Season, slug)
        self.import_file(import_results, season, given)
        if season.club.is_shown and not given["dry_run"]:
            catch_up(season.club)  # No server may be running to do it.
