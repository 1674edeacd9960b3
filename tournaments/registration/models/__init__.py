"""A Cūkas event, its entrants and its money."""

from .entries import Entry, Release
from .events import Event
from .money import Handover, Payment

__all__ = ["Entry", "Event", "Handover", "Payment", "Release"]
