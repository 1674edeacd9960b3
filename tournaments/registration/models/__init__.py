"""A Cūkas event, its entrants and its money."""

from .entries import Entry, Release, name_key
from .events import MAX_PLAYERS, Event
from .money import Handover, Payment

__all__ = ["MAX_PLAYERS", "Entry", "Event", "Handover", "Payment", "Release", "name_key"]
