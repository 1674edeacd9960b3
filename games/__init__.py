"""The rules of Cūkas (Durak), Cors (Hearts) and the club's other games.

`check` gives a text its verdict. A `Deal` has `legal_moves`, `play` and `outcome`.
It needs only the standard library, and chardet for bytes.
"""

from games.cards import DECK, Card, Suit
from games.cors.deal import CorsDeal
from games.cukas.deal import CukasDeal
from games.deal import Deal
from games.faults import Fault, IllegalMove, Impossible, Unreadable
from games.moves import Move, Verb
from games.notation import read
from games.records import CorsRecord, CukasRecord, Record
from games.sheets import Sheet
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
    "Impossible",
    "Move",
    "Record",
    "Sheet",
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
