"""`cccj create_club SLUG`."""

from argparse import ArgumentParser
from typing import Any

from tournaments.core.commands import CccjCommand
from tournaments.core.names import tidy
from tournaments.core.services.clubs import create_club


class Command(CccjCommand):
    help = "Create a club, to which `--club` then adds seasons and events."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the short name in the club's address")
        parser.add_argument("--name", default="", help="the name on its pages (default: the slug)")

    def handle(self, *args: Any, slug: str, name: str, **options: Any) -> None:
        self.stdout.write(create_club(slug, name=tidy(name)).get_absolute_url())
