"""Reading games from one row for each player in each game."""

from datetime import date
from functools import cache
from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.formats import season_points

from . import cells
from .cells import BadCell
from .columns import DATE, GAME, GUEST, MATCH, NAME, PLACE, PLAYER, SCALE, SCORE
from .options import Options
from .played import Kinds, Played, Result
from .worksheet import Row, Worksheet

OWN_COLUMNS = [DATE, MATCH, GAME, PLAYER, SCORE, PLACE, SCALE, GUEST]


def read_games(sheet: Worksheet, kinds: Kinds, day: date | None, options: Options) -> list[Played]:
    """`day` and the chosen game stand in for a column that the file lacks."""
    needs = [[PLAYER, NAME], [SCORE, PLACE], *[[DATE]] * (not day), *[[GAME]] * (not options.game)]
    sheet.check_columns(*needs)
    _fill_down(sheet)
    has = sheet.positions
    read_date = sheet.date_reader(DATE, kinds.season.zone, options.date_order)
    read_kind, whole, ordinal = cache(kinds.named), cache(cells.whole), cache(cells.ordinal)
    usual = None if GAME in has else kinds.chosen(options.game)
    games: dict[tuple[date, int], Played] = {}
    scaled: dict[tuple[date, int], Row] = {}
    for row in sheet.rows:
        when = sheet.require(row, DATE, lambda t: read_date(t).date()) if DATE in has else day
        number = sheet.require(row, MATCH, ordinal) if MATCH in has else 1
        if sheet.is_own and row[GAME]:  # A kind of game may be called `n/a` too.
            kind = sheet.parse(row, has[GAME], read_kind)
        else:
            kind = usual or sheet.require(row, GAME, read_kind)
        player, scale = sheet.full_name(row), sheet.get(row, SCALE, _scale)
        score, place = sheet.get(row, SCORE, whole), sheet.get(row, PLACE, ordinal)
        is_guest = bool(sheet.get(row, GUEST, cells.answer))
        if cells.is_blank(row[SCORE]) and cells.is_blank(row[PLACE]):
            cause = _("The player has neither a score nor a place.")
            sheet.reject(row, cause, has.get(SCORE, has.get(PLACE)))
        if not (when and number and kind and player):
            continue
        key = when, number
        game = games.get(key) or games.setdefault(
            key, Played(*key, kind, is_strict=not sheet.is_own)
        )
        game.results.append(Result(row, player, score, place, is_guest))
        if kind is not game.kind:
            cause = _("Row %(row)s has the same date and number, but another game.")
            sheet.reject(row, cause % {"row": game.results[0].row.number}, has.get(GAME))
        elif scale and game.scale not in ("", scale):
            cause = _("Row %(row)s gives this game another scale.")
            sheet.reject(row, cause % {"row": scaled[key].number}, has[SCALE])
        elif scale and not game.scale:
            game.scale, scaled[key] = scale, row
    return list(games.values())


def _fill_down(sheet: Worksheet) -> None:
    """People write a date once for an evening and a game once for its players, or merge cells.

    In a column that repeats its values from row to row, an empty cell is a slip, and stays one.
    """
    pairs = list(pairwise(sheet.rows))
    for column in (DATE, MATCH, GAME):
        if not any(row[column] and row[column] == above[column] for above, row in pairs):
            for above, row in pairs:
                if not row[column] and (column == DATE or row[DATE] == above[DATE]):
                    row.cells[column] = above[column]


def _scale(text: str) -> str:
    try:
        return season_points.tidy_scale(text)
    except ValueError:
        raise BadCell(_("Write the points from first place to last, such as 10/7/5/2.")) from None
