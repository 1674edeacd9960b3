"""Typing in a game from its paper sheet."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.scoring.services import steps

from ..models import Game, GameKind, Member, Season
from ..pad import GamePad, refusing_the_impossible
from .repeats import Answer, store_once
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
    answer: Answer | None = None,
    consent: Consent | None = None,
) -> Game:
    """Store a game from a line for each deal, with its points or else its running totals.

    A sheet that stops short of the limit becomes a suspended game.
    """
    timba = season.timbes.get(pk=timba_id)

    def store(number: int | None) -> Game:
        game = seat_table(season, timba, players, scale, kind, number)
        game.state = Game.State.SUSPENDED
        game.save()
        _copy_rows(season, actor, game, text, as_totals)
        log(season, actor, "game.copied", game=game)
        game.refresh_from_db(fields=["state"])
        return game

    return store_once(season, actor, timba, store, answer, consent)


def _copy_rows(season: Season, actor: Actor, game: Game, text: str, as_totals: bool) -> None:
    for line, row in enumerate(text.splitlines(), 1):
        try:
            if cells := re.findall(r"[^\s,;|]+", row.upper()):
                _copy_row(GamePad(season, actor, game.pk), cells, as_totals)
        except Refusal as refusal:
            message = _("Line %(line)s: %(problem)s") % {"line": line, "problem": refusal.message}
            raise Refusal(refusal.code, message, field="deals") from None


def _copy_row(pad: GamePad, cells: list[str], as_totals: bool) -> None:
    state, number = pad.state, pad.state.next_number
    pad.check_not_over(number)
    if len(cells) != len(state.seats) or not all(map(_CELL.fullmatch, cells)):
        message = _("Write a number or a dash for each player: %(players)s in all.")
        raise Refusal("bad-row", message % {"players": len(state.seats)})
    if RENUNCI in cells:
        _copy_renuncis(pad, cells, as_totals)
        return
    points: list[int | None] = []
    for seat, cell, total in zip(state.seats, cells, state.totals.now, strict=True):
        taken = int(cell) - total * as_totals if cell.isdigit() else 0
        if taken:
            pad.seat_in(number, seat.pk)
        points.append(taken if seat in state.playing(number) else None)
    with refusing_the_impossible():
        steps.add(pad, state.rules.from_points(points))


def _copy_renuncis(pad: GamePad, cells: list[str], as_totals: bool) -> None:
    state, number = pad.state, pad.state.next_number
    for seat, cell, total in zip(state.seats, cells, state.totals.now, strict=True):
        if cell.isdigit() and int(cell) not in (0, total * as_totals):
            message = _("A renunci has a line of its own. Write the deal's points on the next.")
            raise Refusal("bad-row", message)
        if cell == RENUNCI:
            pad = pad.reread()
            result = {"seat": pad.seat_in(number, seat.pk).number, "was_false": False}
            with pad.changing(NO_CONSENT):
                steps.add_penalty(pad, number, result)
