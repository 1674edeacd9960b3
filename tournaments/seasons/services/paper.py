"""Typing in a game from its paper sheet."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules import Settings
from games.sheet_notation import read_line, words_in
from games.written import HAND, Line, Scorer, WrittenRules
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.scoring.services import steps

from ..models import Game, GameKind, Member, Season
from ..pad import GamePad
from .checks import refusing_the_impossible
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
    settings: Settings | None = None,
    planned: int | None = None,
    answer: Answer | None = None,
    consent: Consent | None = None,
) -> Game:
    """Store a game from a line for each deal, with its points or else its running totals.

    A sheet that stops short of the game's end becomes a suspended game.
    """
    timba = season.timbes.get(pk=timba_id)

    def store(number: int | None) -> Game:
        game = seat_table(season, timba, players, scale, kind, number, settings)
        game.state = Game.State.SUSPENDED
        game.save()
        _copy_rows(GamePad(season, actor, game.pk), text, as_totals)
        log(season, actor, "game.copied", game=game)
        game.refresh_from_db(fields=["state"])
        return game

    return store_once(season, actor, timba, store, answer, consent, planned)


def _copy_rows(pad: GamePad, text: str, as_totals: bool) -> None:
    rules = pad.state.rules
    scorer = Scorer(rules, len(pad.state.seats)) if isinstance(rules, WrittenRules) else None
    line = 0
    try:
        for line, row in enumerate(text.rstrip().splitlines(), 1):
            cells = re.findall(r"[^\s,;|]+", row.upper())
            if cells and scorer:
                _copy_line(pad.reread(), scorer, words_in(" ".join(cells)), line, as_totals)
            elif cells:
                _copy_row(pad.reread(), cells, as_totals)
        if scorer and scorer.begun:
            message = _("A re-entry needs the deal after it. Leave it out, and tick it on the pad.")
            raise Refusal("bad-row", message)
        if scorer and (end := scorer.rules.last_word(len(pad.state.seats))):
            steps.add(pad.reread(), end)
    except Refusal as refusal:
        message = _("Line %(line)s: %(problem)s") % {"line": line, "problem": refusal.message}
        raise Refusal(refusal.code, message, field="deals") from None


def _copy_line(pad: GamePad, scorer: Scorer, words: list[str], at: int, as_totals: bool) -> None:
    """A line in the notation, which needs no `hand`, or one with letters under some seats."""
    rules, seats = scorer.rules, pad.state.seats
    letters = {letter.lower(): word for word, letter in rules.words.items()}
    with refusing_the_impossible(seats):
        if len(words) == len(seats) and letters.keys() & words and set(words) <= {*letters, *"-0"}:
            marked = [(letters[word], n) for n, word in enumerate(words, 1) if word in letters]
            lines = [Line(word, seat=seat) for word, seat in marked]
        else:
            named = words if words[0] in (HAND, *rules.words) else [HAND, *words]
            lines = [read_line(rules, len(seats), named, at)]
        for line in lines:
            if result := scorer.take(_less_totals(scorer, line) if as_totals else line):
                steps.add(pad.reread(), result)


def _less_totals(scorer: Scorer, line: Line) -> Line:
    """The total of somebody who is out may be carried down the sheet."""
    if line.word != HAND or scorer.rules.numbers_in_a_cell > 1:
        return line
    opening = scorer.rules.opening(scorer.position, scorer.begun)
    return Line.of(
        [
            None if now is None or (now == was and seat in opening.out) else now - was
            for seat, now, was in zip(opening.seats, line.points, opening.totals, strict=True)
        ]
    )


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
        steps.add(pad, state.rules.from_points(number, points))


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
