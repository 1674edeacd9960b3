"""`cccj replay_draw SLUG STAGE`"""

from typing import Any

from django.core.management.base import CommandError, CommandParser

from tournaments.core.commands import CccjCommand, find
from tournaments.registration.models import Event

from ...state import load_day


class Command(CccjCommand):
    help = "Makes a stage's draw again from its published seed, and shows what was changed by hand."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("stage", type=int)
        parser.add_argument(
            "--consolation", action="store_true", help="the number is of a round of the cup"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        day = load_day(find(Event, options["slug"]))
        stage = day.stage(options["stage"])
        if options["consolation"]:
            stage = day.cup.round_numbered(options["stage"])
        if stage is None:
            what = "Round" if options["consolation"] else "Stage"
            raise CommandError(f"{what} {options['stage']} has not been published.")
        self.stdout.write(f"Seed {stage.stage.seed}")
        numbers = {each.table.position: each.table.number for each in stage.tables}
        for position, players in enumerate(stage.as_drawn, 1):
            names = ", ".join(str(day.by_number[player]) for player in players)
            self.stdout.write(f"Table {numbers.get(position, position)}: {names}")
        changed = "has been changed since" if stage.was_changed else "is exactly as drawn"
        self.stdout.write(f"The seating {changed}.")
