"""The stored facts of a Cūkas event's day."""

from .day import CupPlayer, Departure, Pause, Ruling, Seat, Stage, StageQuerySet, Table, TieBreak
from .hall import KeptTable, RefereeTables, TableName
from .notes import Note

__all__ = [
    "CupPlayer",
    "Departure",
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
