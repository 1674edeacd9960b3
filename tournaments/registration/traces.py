"""Erasing a person from what the day's play has stored, which only reverse relations reach."""

import games
from games.records import written_name

from .models import Entry, name_key


def erase(entry: Entry, new_name: str) -> None:
    """Call it while the entry still has its own name."""
    entry.departures.update(reason="")
    entry.rulings.update(reason="")
    for seat in entry.seats.select_related("table", "stage"):
        seats = seat.table.seats.select_related("entry")
        for deal in seat.table.deals.exclude(record=None):
            if deal.record and entry.pk in deal.players:
                clockwise = [each.entry_id for each in seats if each.entry_id in deal.players]
                deal.record.rename(clockwise.index(entry.pk) + 1, new_name)
        # A record given as evidence does not say who had left by then, so it goes by the name.
        for each in seats:
            for departure in each.entry.departures.filter(stage_number=seat.stage.number):
                if departure.record and (at := _seat_named(departure.record.text, entry)):
                    departure.record.rename(at, new_name)


def _seat_named(text: str, entry: Entry) -> int | None:
    """A record may give a part of a name, if that fits one player only."""
    own = set(name_key(written_name(f"{entry.name} #{entry.number}")).split())
    typed = [set(name_key(name).split()) for name in games.read(text).players]
    fitting = [(len(words), at) for at, words in enumerate(typed, 1) if words <= own]
    return max(fitting)[1] if fitting else None
