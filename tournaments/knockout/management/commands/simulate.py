"""`cccj simulate SLUG --players N`"""

from random import Random
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from tournaments.core.actions import COMMAND_LINE
from tournaments.core.commands import CccjCommand
from tournaments.registration.services.events import create_event

from ...rehearsal import Rehearsal, enrol_players
from ...state import load_day
from ..arguments import field_size


class Command(CccjCommand):
    help = "Creates a rehearsal event with made-up players, and plays it to its champion."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--players", type=field_size, required=True, metavar="N")
        parser.add_argument("--seed", help="the same seed gives the same event")
        parser.add_argument("--records", action="store_true", help="let bots play every card")

    def handle(self, *args: Any, **options: Any) -> None:
        rng = Random(options["seed"])
        event = create_event(None, options["slug"], timezone.localdate(), is_rehearsal=True)
        enrol_players(event, COMMAND_LINE, options["players"], rng, arrived=True)
        Rehearsal(event, rng, with_records=options["records"]).play_to_the_end()
        self.note(f"The rehearsal is at {event.get_absolute_url()}")
        self.stdout.write(f"Champion: {load_day(event).champion}")
