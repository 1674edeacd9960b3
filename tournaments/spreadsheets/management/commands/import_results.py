"""The import_results command."""

from typing import Any

from tournaments.core.commands import find
from tournaments.seasons.models import Season

from ...commands import ImportCommand
from ...results import import_results


class Command(ImportCommand):
    help = "Import a season's finished games from a CSV file or a workbook."

    def handle(self, slug: str, **given: Any) -> None:
        self.import_file(import_results, find(Season, slug), given)
