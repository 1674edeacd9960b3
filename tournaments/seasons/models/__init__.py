"""A season's models."""

from .club import GameKind, Member, Season, Timba
from .games import Game, Seat
from .people import Merger, Named, PastTitle, Person

__all__ = [
    "Game",
    "GameKind",
    "Member",
    "Merger",
    "Named",
    "PastTitle",
    "Person",
    "Season",
    "Seat",
    "Timba",
]
