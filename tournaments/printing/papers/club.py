"""The papers of a club season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.cors import game as cors
from tournaments.core.actions import Actor, Refusal
from tournaments.seasons.models import Game, Season
from tournaments.seasons.state import standings as season_standings
from tournaments.seasons.state.game import games_of
from tournaments.seasons.state.sheet import state_of
from tournaments.seasons.state.summer import day_of

from ..document import Facts, Side, batches
from .sheets import filled_sheet

# Each deal hands out 26 points or more, so no table can stay under its limit for longer.
MOST_DEALS = max(n * (limit - 1) // cors.ALL_POINTS + 1 for n, limit in cors.LIMITS.items())
STANDING_LINES = 32
GAMES_ACROSS, PLAYERS_DOWN = 10, 14

# Each seat's points in one deal, and its total after it.
Cells = Sequence[tuple[int | None, int | None]]


@dataclass(frozen=True)
class Box:
    """One seat in one deal."""

    deals: bool
    rests: bool
    passes_to: int | None
    points: int | None
    total: int | None


def blank_cors_sheets(season: Season, actor: Actor) -> list[Side]:
    return [_cors_sheet(season, [None] * players, {}, {}) for players in cors.LIMITS]


def game_sheet(season: Season, actor: Actor, game_id: int) -> list[Side]:
    """One table's sheet, with its names and what the pad holds so far."""
    game = games_of(season).exclude(sheet=None).exclude(state=Game.State.VOID).get(pk=game_id)
    state = state_of(game)
    if state.has_keypad:
        return filled_sheet(state)
    played = {line.number: [cell[:2] for cell in line.cells] for line in state.lines}
    facts = {"game": game, "lines": state.lines, "is_over": game.state == Game.State.FINISHED}
    return [_cors_sheet(season, state.seats, played, facts)]


def standings(season: Season, actor: Actor) -> list[Side]:
    table = season_standings.standings(season)
    champions = season_standings.champions(table) if season.is_closed else []
    title = _("Final standings") if season.is_closed else _("Standings")
    return [
        Side("standings", title, {"rows": part, "champions": champions})
        for part in batches(table, STANDING_LINES)
    ]


def summer_table(season: Season, actor: Actor) -> list[Side]:
    """The games to come have empty columns, so that it can be filled in by hand."""
    day = day_of(season)
    if not day or not day.rows:
        raise Refusal("no-table", _("This paper is for a summer tournament that has players."))
    return [
        Side(
            "summer",
            season.name,
            {
                "date": day.timba.date,
                "columns": [day.columns[at] for at in across],
                "rows": [row._replace(results=[row.results[at] for at in across]) for row in rows],
            },
        )
        for across in batches(range(len(day.columns)), GAMES_ACROSS)
        for rows in batches(day.rows, PLAYERS_DOWN)
    ]


def _cors_sheet(
    season: Season, seats: Sequence[object], played: Mapping[int, Cells], facts: Facts
) -> Side:
    players = len(seats)
    passes = {
        cors.Pass.LEFT: _("left"),
        cors.Pass.RIGHT: _("right"),
        cors.Pass.ACROSS: _("across"),
        cors.Pass.NONE: _("no pass"),
    }
    rows = [
        (deal, passes[cors.pass_direction(deal)], _boxes(players, deal, played.get(deal)))
        for deal in range(1, MOST_DEALS + 1)
    ]
    scale = season.scales.get(str(players))
    rules = {"seats": seats, "rows": rows, "limit": cors.LIMITS[players], "scale": scale}
    return Side("cors", "Cors", {**facts, **rules})


def _boxes(players: int, deal: int, cells: Cells | None) -> list[Box]:
    resting, receivers = cors.resting_seats(players, deal), cors.pass_receivers(players, deal)
    return [
        Box(seat == cors.dealer(players, deal), seat in resting, receivers.get(seat), *cell)
        for seat, cell in enumerate(cells or [(None, None)] * players, 1)
    ]
