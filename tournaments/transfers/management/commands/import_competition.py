"""`cccj import_competition FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from tournaments.core.actions import Refusal
from tournaments.core.commands import CccjCommand
from tournaments.transfers.file import read
from tournaments.transfers.services import receiving

OPTION_FOR = {"forked": "--replace", "slug-taken": "--slug"}


class Command(CccjCommand):
    help = "Bring in a competition's file, beside this site's own data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="even over a copy that has been run here too"
        )
        parser.add_argument("--slug", default="", help="its address here, if its own is taken")

    def handle(self, *args: Any, file: Path, replace: bool, slug: str, **options: Any) -> None:
        with file.open("rb") as source:
            sent = read(source)
        try:
            competition = receiving.receive(sent, replace=replace, slug=slug)
        except Refusal as refusal:
            if option := OPTION_FOR.get(refusal.code):
                raise CommandError(f"{refusal.message} ({option})") from None
            raise
        self.note(receiving.outcome(competition))
        self.stdout.write(competition.slug)
