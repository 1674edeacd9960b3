"""The stored facts of a Cūkas event's day."""

from .day import (
    CupPlayer,
    Departure,
    FormerCupTable,
    Pause,
    Ruling,
    Seat,
    Stage,
    StageQuerySet,
    Table,
    TieBreak,
)
from .hall import KeptTable, RefereeTables, TableName
from .notes import Note

__all__ = [
    "CupPlayer",
    "Departure",
    "FormerCupTable",
    "KeptTable",
    "Note",
    "Pause",
    "RefereeTables",
    "Ruling",
    "Seat",
    "Stage",
    "StageQuerySet",
    "Table",
    "TableName",
    "TieBreak",
]
