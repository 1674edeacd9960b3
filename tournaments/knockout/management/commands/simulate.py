"""`cccj simulate SLUG --players N`"""

from random import Random
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from tournaments.core.actions import COMMAND_LINE
from tournaments.core.commands import CccjCommand
from tournaments.core.names import listing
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
        parser.add_argument(
            "--consolation", action="store_true", help="those knocked out play the consolation cup"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rng = Random(options["seed"])
        has_cup, today = options["consolation"], timezone.localdate()
        event = create_event(None, options["slug"], today, is_rehearsal=True, has_cup=has_cup)
        enrol_players(event, COMMAND_LINE, options["players"], rng, arrived=True)
        cup_rng = Random(options["seed"] and f"cup {options['seed']}") if has_cup else None
        Rehearsal(event, rng, with_records=options["records"], cup_rng=cup_rng).play_to_the_end()
        self.note(f"The rehearsal is at {event.get_absolute_url()}")
        day = load_day(event)
        if day.cup.winners:
            self.note(f"The consolation cup goes to {listing(day.cup.winners)}")
        self.stdout.write(f"Champion: {day.champion}")
