"""A season's models."""

from .club import GameKind, Member, Season, Timba
from .games import Deal, Game, Renunci, Seat

__all__ = ["Deal", "Game", "GameKind", "Member", "Renunci", "Season", "Seat", "Timba"]
