"""Typing in a game from its paper sheet."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT
from tournaments.core.models import Role
from tournaments.scoring.services import steps

from ..models import Game, GameKind, Member, Season
from ..pad import GamePad, refusing_the_impossible
from .tables import seat_table

RENUNCI = "R"
_CELL = re.compile(rf"[0-9]{{1,3}}|[-–—X{RENUNCI}]")


@action(Role.SCORER)
def copy_sheet(
    season: Season,
    actor: Actor,
    timba_id: int,
    players: Sequence[Member],
    text: str,
    *,
    as_totals: bool = False,
    scale: str = "",
    kind: GameKind | None = None,
) -> Game:
    """Store a game from a line for each deal, with its points or else its running totals.

    A sheet that stops short of the limit becomes a suspended game.
    """
    game = seat_table(season, season.timbes.get(pk=timba_id), players, scale, kind)
    game.state = Game.State.SUSPENDED
    game.save()
    for line, row in enumerate(text.splitlines(), 1):
        try:
            if cells := re.findall(r"[^\s,;|]+", row.upper()):
                _copy_row(GamePad(season, actor, game.pk), cells, as_totals)
        except Refusal as refusal:
            message = _("Line %(line)s: %(problem)s") % {"line": line, "problem": refusal.message}
            raise Refusal(refusal.code, message, field="deals") from None
    log(season, actor, "game.copied", game=game)
    game.refresh_from_db(fields=["state"])
    return game


def _copy_row(pad: GamePad, cells: list[str], as_totals: bool) -> None:
    state, number = pad.state, pad.state.next_number
    pad.check_not_over(number)
    if len(cells) != len(state.seats) or not all(map(_CELL.fullmatch, cells)):
        message = _("Write a number or a dash for each player: %(players)s in all.")
        raise Refusal("bad-row", message % {"players": len(state.seats)})
    if RENUNCI in cells:
        seat = pad.seat_in(number, state.seats[cells.index(RENUNCI)].pk)
        with pad.changing(NO_CONSENT):
            steps.add_penalty(pad, number, {"seat": seat.number, "was_false": False})
        return
    points: list[int | None] = []
    for seat, cell, total in zip(state.seats, cells, state.totals.now, strict=True):
        taken = int(cell) - total * as_totals if cell.isdigit() else 0
        if taken:
            pad.seat_in(number, seat.pk)
        points.append(taken if seat in state.playing(number) else None)
    with refusing_the_impossible():
        steps.add(pad, state.rules.from_points(points))
