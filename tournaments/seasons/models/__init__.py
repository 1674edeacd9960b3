"""A season's models."""

from .club import GameKind, Member, Season, Timba
from .games import Deal, Game, Mention, Renunci, Seat

__all__ = ["Deal", "Game", "GameKind", "Member", "Mention", "Renunci", "Season", "Seat", "Timba"]
