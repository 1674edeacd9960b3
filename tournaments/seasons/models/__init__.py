"""A season's models."""

from .club import GameKind, Member, Season, Timba
from .games import Game, Seat

__all__ = ["Game", "GameKind", "Member", "Season", "Seat", "Timba"]
