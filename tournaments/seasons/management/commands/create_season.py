"""`cccj create_season SLUG`."""

from argparse import ArgumentParser
from typing import Any

from tournaments.core.commands import CccjCommand, add_club_option, find_club
from tournaments.core.names import tidy
from tournaments.seasons.services.seasons import create_season


class Command(CccjCommand):
    help = "Create a season with the club's defaults, and no first or last date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the short name in the season's address")
        parser.add_argument("--name", default="", help="the name on its pages (default: the slug)")
        add_club_option(parser)

    def handle(self, *args: Any, slug: str, name: str, **options: Any) -> None:
        season = create_season(slug, name=tidy(name), club=find_club(options["club"]))
        self.stdout.write(season.get_absolute_url())
