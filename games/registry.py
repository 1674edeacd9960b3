"""Every game, by its key. A new game is a subclass of `Rules` that is listed here."""

from games.cors.rules import Cors
from games.cukas.rules import Cukas
from games.rules import CardRules, Rules, SheetRules

GAMES: dict[str, Rules] = {rules.key: rules for rules in (Cukas(), Cors())}

CARD_GAMES = {key: rules for key, rules in GAMES.items() if isinstance(rules, CardRules)}
SHEET_GAMES = {key: rules for key, rules in GAMES.items() if isinstance(rules, SheetRules)}
