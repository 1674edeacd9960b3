"""Typing in a Cors game from its paper sheet."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.cors import game as cors
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.formats import season_sheet

from ..models import Deal, Game, Member, Season
from ..state.game import Pad
from .deals import check_due, check_plays
from .settling import settle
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
) -> Game:
    """Store a game from a line for each deal, with its points or else its running totals.

    A sheet that stops short of the limit becomes a suspended game.
    """
    game = seat_table(season, season.timbes.get(pk=timba_id), players, scale)
    game.state = Game.State.SUSPENDED
    pad = settle(Pad(game))
    for line, row in enumerate(text.splitlines(), 1):
        try:
            if cells := re.findall(r"[^\s,;|]+", row.upper()):
                _copy_row(pad, cells, as_totals)
                pad = settle(pad)
        except Refusal as refusal:
            message = _("Line %(line)s: %(problem)s") % {"line": line, "problem": refusal.message}
            raise Refusal(refusal.code, message, field="deals") from None
    log(season, actor, "game.copied", game=game)
    return game


def _copy_row(pad: Pad, cells: list[str], as_totals: bool) -> None:
    number = pad.next_deal
    check_due(pad, number)
    if len(cells) != len(pad.seats) or not all(map(_CELL.fullmatch, cells)):
        message = _("Write a number or a dash for each player: %(players)s in all.")
        raise Refusal("bad-row", message % {"players": len(pad.seats)})
    if RENUNCI in cells:
        seat = check_plays(pad, number, pad.seats[cells.index(RENUNCI)].pk)
        pad.game.renuncis.create(deal_number=number, seat=seat)
        return
    points: list[int | None] = []
    for seat, cell, total in zip(pad.seats, cells, pad.sheet.totals, strict=True):
        taken = int(cell) - total * as_totals if cell.isdigit() else 0
        if taken:
            check_plays(pad, number, seat.pk)
        points.append(taken if seat.number in cors.playing_seats(len(cells), number) else None)
    if not season_sheet.is_possible(points):
        message = _(
            "No deal ends like this: %(points)s. The points add up to 26 with 13 for Q♠, "
            "or else three players get 26 each."
        )
        raise Refusal("impossible-deal", message % {"points": pad.spell(Deal(points=points))})
    pad.game.deals.create(number=number, points=points, queen=season_sheet.queen_in(points))
