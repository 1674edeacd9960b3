"""Every game, by its key. A new game is a subclass of `Rules` that is listed here."""

from games.chinchon import Chinchon
from games.cors.rules import Cors
from games.cukas.rules import Cukas
from games.king import King
from games.plain import Plain
from games.pocha import Pocha
from games.remigio import Remigio
from games.rules import CardRules, Rules, SheetRules
from games.written import WrittenRules

GAMES: dict[str, Rules] = {
    rules.key: rules for rules in (Cukas(), Cors(), Pocha(), King(), Chinchon(), Remigio())
}

CARD_GAMES = {key: rules for key, rules in GAMES.items() if isinstance(rules, CardRules)}
SHEET_GAMES = {key: rules for key, rules in GAMES.items() if isinstance(rules, SheetRules)}
WRITTEN_GAMES = {key: rules for key, rules in GAMES.items() if isinstance(rules, WrittenRules)}

PLAIN = Plain()
"""For a game that is not listed."""


def named(word: str) -> Rules | None:
    """The game that has this key or alias."""
    word = word.lower()
    return next((each for each in GAMES.values() if word in (each.key, *each.aliases)), None)
