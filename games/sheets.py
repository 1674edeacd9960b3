"""The record of a whole game, as its score sheet. `str(sheet)` is its notation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.faults import Impossible
from games.records import notation_of
from games.registry import WRITTEN_GAMES
from games.rules import Position
from games.written import Line, Scorer, WrittenRules


@dataclass(frozen=True, kw_only=True)
class Sheet:
    game: str
    players: tuple[str, ...]
    settings: tuple[tuple[str, Any], ...] = ()
    """Those that its headers give, each a number or a tuple of numbers."""
    moves: tuple[Line, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """Other headers. They are kept and not judged."""
    lines: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The line of each setting and then of each move, if the sheet was read from text."""

    @property
    def rules(self) -> WrittenRules:
        return WRITTEN_GAMES[self.game].set_to(dict(self.settings))

    def replay(self) -> Position:
        """The game after the last line. Raises `Impossible` at the first that breaks a rule."""
        scorer, lines, line = Scorer(self.rules, len(self.players)), iter(self.lines), None
        try:
            for key, value in self.settings:
                line = next(lines, None)
                WRITTEN_GAMES[self.game].set_to({key: value}).check_table(len(self.players))
            for move in self.moves:
                line = next(lines, None)
                scorer.take(move)
        except Impossible as fault:
            fault.among(self.players).line = line
            raise
        return scorer.position

    def __str__(self) -> str:
        settings = [
            (key, " ".join(map(str, value if isinstance(value, tuple) else [value])))
            for key, value in self.settings
        ]
        return notation_of(self.game, self.players, [*settings, *self.notes], self.moves)


def any_sheet(game: str, players: Sequence[str], rng: Random, **settings: Any) -> Sheet:
    """A legal game, from its first hand to its end."""
    scorer, moves = Scorer(WRITTEN_GAMES[game].set_to(settings), len(players)), []
    while not scorer.position.is_over:
        for line in scorer.rules.any_lines(scorer.position, rng):
            scorer.take(line)
            moves.append(line)
    given = tuple(settings.items())
    return Sheet(game=game, players=tuple(players), settings=given, moves=tuple(moves))
