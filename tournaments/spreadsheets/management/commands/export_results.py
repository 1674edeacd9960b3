"""The export_results command."""

from argparse import ArgumentParser
from typing import Any

from tournaments.core.commands import find
from tournaments.seasons.models import Season

from ... import exports
from ...commands import ExportCommand


class Command(ExportCommand):
    help = "Write a season's finished games, in a form that import_results reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--wide", action="store_true", help="a row for each player and a column for each game"
        )

    def handle(self, slug: str, **given: Any) -> None:
        export = exports.results_table if given["wide"] else exports.results
        self.export(export(find(Season, slug)), given)
