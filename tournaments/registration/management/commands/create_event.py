"""The `create_event` command."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError

from tournaments.core.commands import CccjCommand, add_club_option, find_club
from tournaments.core.forms import DayField
from tournaments.formats.plan import MOST_PLAYERS
from tournaments.registration.services.events import create_event, past_warning


def day(text: str) -> date:
    try:
        found: date = DayField(input_formats=["%Y-%m-%d"]).clean(text)
    except ValidationError as error:
        raise ArgumentTypeError(f"{text}: {error.messages[0]} (YYYY-MM-DD)") from None
    return found


class Command(CccjCommand):
    help = "Creates a Cūkas event with the regulation's defaults, and prints its address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the short name in the event's address")
        parser.add_argument("--date", type=day, required=True, metavar="YYYY-MM-DD")
        parser.add_argument(
            "--capacity",
            type=int,
            default=MOST_PLAYERS,
            metavar="N",
            help="the number of places (default and most: %(default)s)",
        )
        add_club_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        given = {"capacity": options["capacity"], "club": find_club(options["club"])}
        event = create_event(None, options["slug"], options["date"], **given)
        if warning := past_warning(event):
            self.note(warning)
        self.stdout.write(f"/events/{event.slug}/")
