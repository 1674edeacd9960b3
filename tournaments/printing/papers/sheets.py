"""Score sheets of the club's games other than Cors, blank or with what the pad holds."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.faults import Impossible
from games.registry import PLAIN, SHEET_GAMES
from games.rules import Position, SheetRules
from tournaments.core.actions import Actor
from tournaments.seasons.models import Season
from tournaments.seasons.state.rules import clauses, note_of
from tournaments.seasons.state.sheet import Cell, GameState

from ..document import Facts, Side, batches

LINES = 29  # As many as the longest of the club's lists.
LINES_OF_AN_OPEN_GAME = 20
COLUMNS_OF_AN_OPEN_GAME = 8


class Row(NamedTuple):
    number: int
    note: str
    dealer: int | None
    cells: Sequence[Cell | None]


def blank_sheets(key: str, season: Season, actor: Actor) -> list[Side]:
    """With the season's settings. A game of a set length has one for each size of table."""
    kind = next((each for each in season.kinds.all() if each.rules.key == key), None)
    rules = PLAIN if key == PLAIN.key else kind.rules if kind else SHEET_GAMES[key]
    title = rules.name or _("Score sheet")
    if not rules.length(rules.players[0]):
        columns = min(rules.players[-1], COLUMNS_OF_AN_OPEN_GAME)
        return _sides(title, rules, [None] * columns, {}, {"is_for_any_table": True})
    sizes = [players for players in rules.players if _can_play(rules, players)]
    return [side for players in sizes for side in _sides(title, rules, [None] * players, {}, {})]


def filled_sheet(state: GameState) -> list[Side]:
    played = {line.number: line.cells for line in state.lines if line.counts}
    facts = {"game": state.game, "is_over": state.play_has_stopped}
    return _sides(state.game.kind.name, state.rules, state.seats, played, facts)


def _can_play(rules: SheetRules, players: int) -> bool:
    try:
        rules.check_table(players)
    except Impossible:
        return False
    return True


def _sides(
    title: str,
    rules: SheetRules,
    seats: Sequence[object],
    played: dict[int, list[Cell]],
    facts: Facts,
) -> list[Side]:
    players = len(seats)
    length = rules.length(players)
    rows = [
        Row(
            number,
            note_of(rules.turn(players, number)),
            rules.dealer(Position((0,) * players, number - 1)) if length else None,
            played.get(number) or [None] * players,
        )
        for number in range(1, (length or max(len(played), LINES_OF_AN_OPEN_GAME)) + 1)
    ]
    shared = {**facts, "seats": seats, "limit": rules.limit(players), "clauses": clauses(rules)}
    shared |= {"legend": rules.legend and _(rules.legend), "has_dealers": bool(length)}
    shared["is_anticlockwise"] = rules.is_anticlockwise
    return [
        Side("written", title, {**shared, "rows": part, "is_last": part[-1] is rows[-1]})
        for part in batches(rows, LINES)
    ]
