"""Shapes the day's state for the templates."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from tournaments.core.rounding import points
from tournaments.formats.clock import Clock
from tournaments.formats.plan import Slot
from tournaments.registration.models import Entry

from .. import fragments
from ..models import Note, Seat
from ..state import Day, Fate, TableState, shown
from ..state.notes import notes_at

register = template.Library()
for drawn in (fragments.board, fragments.card, fragments.felt, fragments.standings):
    register.filter(drawn)
for mark in (shown.clock, shown.places, shown.repair, shown.seating, shown.tie):
    register.filter(f"shown_{mark.__name__}", mark)
register.filter(points)

MOST_TABLES_DRAWN = 24
BADGE_STYLES = {
    Fate.THROUGH: "good",
    Fate.CHAMPION: "good",
    Fate.LEADING: "provisional",
    Fate.DISQUALIFIED: "bad",
}


@register.filter
def badge(name: str) -> str:
    """A player's fate, or the kind of their departure."""
    fate = Fate(name)
    return format_html('<span class="badge {}">{}</span>', BADGE_STYLES.get(fate, ""), fate.label)


@register.filter
def ids(entries: Iterable[Entry]) -> str:
    return ",".join(str(entry.pk) for entry in entries)


@register.filter
def earners(state: TableState) -> list[tuple[Entry, Fraction]]:
    """A cup table's players with their cup points, the best first."""
    return [(state.players[player], earned) for player, earned in state.earnings.items()]


@register.filter
def went(state: TableState) -> list[int]:
    """Who left a cup table of their own accord, and so may come back."""
    return [player for player, why in state.left.items() if why == Seat.Left.WENT]


@register.simple_tag
def notes_on(state: TableState, bearer: str) -> list[Note]:
    """Nothing for the bearer of the table's own code."""
    return [] if bearer else list(notes_at(state.table))


@register.filter
def warned(notes: list[Note]) -> list[Entry]:
    named = (note.entry for note in notes if note.entry and note.kind == Note.Kind.WARNING)
    return list(dict.fromkeys(named))


@register.filter
def time_left(clock: Clock) -> str:
    """What a standing clock shows, as mm:ss."""
    minutes, seconds = divmod(max(0, round(clock.left(timezone.now()).total_seconds())), 60)
    return f"{minutes:02}:{seconds:02}"


@register.filter
def sizes(tables: Sequence[int]) -> str:
    """Table sizes in short: `2 × 6 + 5 × 5`."""
    runs = groupby(sorted(tables, reverse=True))
    return " + ".join(f"{len(list(same))} × {size}" for size, same in runs)


@register.simple_tag
def stage_name(day: Day, number: int) -> str:
    return str(day.stages[number - 1].stage)


@register.inclusion_tag("knockout/parts/funnel.html")
def funnel(day: Day, slots: Sequence[Slot] | None = None) -> dict[str, Any]:
    """The stages, narrowing to the final: those published, then those planned."""
    rows: list[dict[str, Any]] = [
        {
            "name": stage.stage,
            "number": stage.stage.number,
            "players": len(stage.table_of),
            "tables": [(len(table.players), table.is_confirmed) for table in stage.tables],
            "at": stage.stage.started_at,
        }
        for stage in day.stages
    ]
    for number, slot in enumerate(day.outlook if slots is None else slots, len(rows) + 1):
        name = _(slot.stage.format.title) % {"number": number}
        tables = [(size, False) for size in slot.stage.tables]
        rows.append(
            {"name": name, "players": slot.stage.players, "tables": tables, "at": slot.starts_at}
        )
    return {"event": day.event, "rows": rows, "most_drawn": MOST_TABLES_DRAWN}
