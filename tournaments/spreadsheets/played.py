"""A game as a file tells it, and the kinds of game that a file may name."""

from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from games.rules import SheetRules
from tournaments.core.actions import Refusal
from tournaments.core.names import listing
from tournaments.seasons.models import GameKind, Season
from tournaments.seasons.services.seasons import MAX_KINDS, usual_kinds

from .cells import BadCell, check_length
from .columns import keyword
from .worksheet import Row

MAX_KIND_LENGTH = 60


@dataclass(frozen=True)
class Result:
    """One player's part of a game."""

    row: Row
    player: str
    score: int | None = None
    place: int | None = None
    is_guest: bool = False


@dataclass
class Played:
    day: date
    number: int
    kind: GameKind
    results: list[Result] = field(default_factory=list)
    scale: str = ""
    column: str = ""  # Its heading, in a table with a column for each game.
    # False where the file need not fit the game's rules: our export, or a column of points.
    is_strict: bool = True


class Kinds:
    """A season's kinds of game. `new` ones are not saved yet."""

    def __init__(self, season: Season, *, may_add: bool) -> None:
        self.season, self.may_add = season, may_add
        self.new = [] if season.pk else usual_kinds(season)
        self.all = list(season.kinds.all()) if season.pk else [*self.new]
        self.unheard_of: list[GameKind] = []  # Nobody has said which of their scores wins.
        self._rules: dict[str, SheetRules] = {}

    def named(self, text: str) -> GameKind:
        exact = [kind for kind in self.all if kind.name == text]
        found = exact or [kind for kind in self.all if keyword(kind.name) == keyword(text) != ""]
        if len(found) == 1:
            return found[0]
        if found or not self.may_add or len(self.all) >= MAX_KINDS:
            message = _("Add this game to the season first, or write one of these: %(games)s.")
            raise BadCell(message % {"games": listing(self.all)})
        check_length(text, MAX_KIND_LENGTH)
        kind = GameKind(season=self.season, name=text)
        for kinds in (self.all, self.new, self.unheard_of):
            kinds.append(kind)
        return kind

    def rules_of(self, kind: GameKind) -> SheetRules:
        """Looked up once, since a file may have thousands of games."""
        return self._rules.get(kind.name) or self._rules.setdefault(kind.name, kind.rules)

    def chosen(self, name: str) -> GameKind:
        """The one that a person gives for a whole file."""
        try:
            return self.named(name)
        except BadCell as problem:
            raise Refusal("unknown-game", f"“{name}”: {problem}") from None
