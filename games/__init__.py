"""The rules of Cūkas (Durak) and Cors (Hearts), on the standard library, and chardet for bytes.

`check` gives a text its verdict. A `Deal` has `legal_moves`, `play` and `outcome`.
"""

from games.cards import DECK, Card, Suit
from games.cors.deal import CorsDeal
from games.cukas.deal import CukasDeal
from games.deal import Deal
from games.faults import Fault, IllegalMove, Unreadable
from games.moves import Move, Verb
from games.notation import read
from games.records import CorsRecord, CukasRecord, Record
from games.verdicts import Status, Verdict, check, check_all, judge

__all__ = [
    "DECK",
    "Card",
    "CorsDeal",
    "CorsRecord",
    "CukasDeal",
    "CukasRecord",
    "Deal",
    "Fault",
    "IllegalMove",
    "Move",
    "Record",
    "Status",
    "Suit",
    "Unreadable",
    "Verb",
    "Verdict",
    "check",
    "check_all",
    "judge",
    "read",
]
