"""A season's models."""

from .club import GameKind, Member, Season, Timba
from .games import Game, Seat
from .people import Merger, Named, PastTitle, Person
from .summer import Pause, PlannedGame, Programme

__all__ = [
    "Game",
    "GameKind",
    "Member",
    "Merger",
    "Named",
    "PastTitle",
    "Pause",
    "Person",
    "PlannedGame",
    "Programme",
    "Season",
    "Seat",
    "Timba",
]
