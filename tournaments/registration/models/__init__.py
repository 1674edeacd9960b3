"""A Cūkas event, its entrants, its money and its mail."""

from .entries import Entry, Release
from .events import Event
from .mail import Invitee, LastMail, Message
from .money import Handover, Payment

__all__ = ["Entry", "Event", "Handover", "Invitee", "LastMail", "Message", "Payment", "Release"]
