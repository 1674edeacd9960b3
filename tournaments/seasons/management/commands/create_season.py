"""`cccj create_season SLUG`."""

from argparse import ArgumentParser
from typing import Any

from tournaments.core.commands import CccjCommand
from tournaments.core.names import tidy
from tournaments.seasons.services.seasons import create_season


class Command(CccjCommand):
    help = "Create a season with the club's defaults, and no first or last date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the short name in the season's address")
        parser.add_argument("--name", default="", help="the name on its pages (default: the slug)")

    def handle(self, *args: Any, slug: str, name: str, **options: Any) -> None:
        self.stdout.write(create_season(slug, name=tidy(name)).get_absolute_url())
