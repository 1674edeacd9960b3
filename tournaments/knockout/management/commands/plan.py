"""`cccj plan N…`"""

import json
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from django.core.management.base import CommandParser

from tournaments.core.commands import CccjCommand
from tournaments.formats.plan import plan, timetable
from tournaments.registration.models import Event
from tournaments.registration.services.events import START

from ..arguments import field_size


class Command(CccjCommand):
    help = "Shows the stages and the timetable of a Cūkas event for so many players."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("players", nargs="+", type=field_size, metavar="N")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each N")

    def handle(self, *args: Any, **options: Any) -> None:
        for players in options["players"]:
            self.stdout.write(as_json(players) if options["json"] else "\n".join(as_text(players)))


def as_json(players: int) -> str:
    stages = [{"tables": stage.tables, "advance": stage.advance} for stage in plan(players)]
    return json.dumps({"players": players, "stages": stages})


def as_text(players: int) -> Iterator[str]:
    defaults = Event()
    slots = timetable(
        plan(players),
        datetime.combine(date.min, START),
        timedelta(minutes=defaults.stage_minutes),
        timedelta(minutes=defaults.break_minutes),
    )
    yield f"{players} players"
    for number, slot in enumerate(slots, 1):
        stage = slot.stage
        name = stage.format.title % {"number": number}
        sizes = " + ".join(f"{len(list(same))} × {size}" for size, same in groupby(stage.tables))
        outcome = "the champion" if stage.format.is_last else f"{stage.advance} advance"
        yield f"  {slot.starts_at:%H:%M}–{slot.ends_at:%H:%M}  {name:8}  {sizes} → {outcome}"
        if stage.departs_from_regulation:
            yield "  A table of seven departs from the regulation, which allows four to six."
    yield f"  The final has no time limit. Expect to finish at about {slots[-1].ends_at:%H:%M}."
