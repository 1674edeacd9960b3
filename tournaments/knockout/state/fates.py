"""Everybody's fate at one moment, and what differs between two moments."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.names import alphabetical, listing
from tournaments.registration.models import Entry

from .day import Day
from .table import Fate
from .whereabouts import whereabouts


class Outcome(NamedTuple):
    fate: Fate | None  # None for someone who has no seat yet.
    place: int | None = None  # Of someone who is out of the final.

    def __str__(self) -> str:
        label = self.fate.label if self.fate else _("No seat yet")
        if self.place:
            return _("%(fate)s, place %(number)s") % {"fate": label, "number": self.place}
        return str(label)


class FateChange(NamedTuple):
    entry: Entry
    old: Outcome
    new: Outcome


def fates(day: Day) -> dict[int, Outcome]:
    """By entry id, as each player's own page shows it."""
    found = {}
    for player, entry in day.entries.items():
        me = whereabouts(day, entry)
        is_placed = me.table and me.table.format.eliminates and me.fate in {Fate.OUT, Fate.WITHDREW}
        found[player] = Outcome(me.fate, me.line.place if me.line and is_placed else None)
    return found


def fate_changes(before: Day, after: Day) -> list[FateChange]:
    old, new = fates(before), fates(after)
    changes = [FateChange(after.entries[p], old[p], new[p]) for p in new if new[p] != old[p]]
    return sorted(changes, key=lambda change: alphabetical(change.entry))


def in_words(changes: list[FateChange]) -> list[str]:
    """A sentence for each group of players whose fate changes in the same way."""
    groups = defaultdict(list)
    for entry, old, new in changes:
        groups[old, new].append(entry)
    message = _("%(names)s: %(new)s (before: %(old)s).")
    return [
        message % {"names": listing(entries), "new": new, "old": old}
        for (old, new), entries in groups.items()
    ]


def missed_deals(entry: Entry, count: int) -> str:
    message = _("%(name)s has missed deals, and each counts as lost. Missed: %(count)s.")
    return message % {"name": entry, "count": count}
