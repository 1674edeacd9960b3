"""A Cūkas event, its entrants and its money."""

from .entries import Entry, Release
from .events import MAX_PLAYERS, Event
from .money import Handover, Payment

__all__ = ["MAX_PLAYERS", "Entry", "Event", "Handover", "Payment", "Release"]
