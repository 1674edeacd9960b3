"""Remigio: an elimination game, which only the limit ends."""

from games.elimination import Elimination
from games.wording import gettext_noop
from games.written import Clause


class Remigio(Elimination):
    key = "remigio"
    name = "Remigio"
    players = range(2, 8)
    clauses = (Clause(gettext_noop("Two to seven play.")), *Elimination.clauses)
