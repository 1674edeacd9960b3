"""Reading games from a club's own table: a row for each player, a column for each game."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.names import some
from tournaments.core.rounding import points as shown
from tournaments.formats import season_points
from tournaments.seasons.models import GameKind, Season

from . import cells
from . import columns as c
from .game_headings import read_headings
from .options import Cells, Options
from .played import Kinds, Played, Result
from .workbooks import MAX_COLUMNS
from .worksheet import Worksheet

ROUNDING = Fraction(1, 20)  # A table may show 7.3 for a share of 22/3.

Values = dict[int, Decimal]  # A column's numbers, by the position of their rows.


def read_games(sheet: Worksheet, kinds: Kinds, day: date | None, options: Options) -> list[Played]:
    sheet.check_columns([c.PLAYER, c.NAME])
    positions = [at for at, term in enumerate(sheet.table.columns) if term == c.ONE_GAME]
    if positions[-1] == MAX_COLUMNS - 1:
        message = _("The file has more than %(limit)s columns.")
        raise Refusal("too-many-columns", message % {"limit": MAX_COLUMNS})
    names = [sheet.full_name(row) or "" for row in sheet.rows]
    columns = {at: values for at in positions if (values := _values(sheet, at))}
    headings = read_headings(sheet, [*columns], kinds, day, options)
    sheet.refuse_if_faulty()
    if not columns:
        return []
    meaning = options.cells or _meaning(sheet, kinds.season, [*columns.values()])
    usual, games, last = None, [], Counter[date]()
    for (at, values), heading in zip(columns.items(), headings, strict=True):
        if not (when := heading.day or day):
            raise Refusal("needs-date", _("Say on which day these games were played."))
        kind = heading.kind or (usual := usual or _usual_kind(sheet, kinds, meaning, options))
        last[when] = (
            heading.number if heading.number and heading.number > last[when] else last[when] + 1
        )
        game = Played(when, last[when], kind, column=sheet.heading(at))
        game.is_strict = meaning == Cells.SCORES
        _fill(sheet, game, at, values, names, meaning, kinds.season)
        games.append(game)
    _check_totals(sheet, names, [*columns.values()], games, meaning, kinds.season)
    return games


def _values(sheet: Worksheet, position: int) -> Values:
    read = ((at, sheet.get_at(row, position, _number)) for at, row in enumerate(sheet.rows))
    return {at: value for at, value in read if value is not None}


def _number(text: str) -> Decimal:
    """A place may be written as `2n`, and a share of points as 7.333."""
    if re.fullmatch(r"\d[.,]\d{3}", text) and not text.endswith("00"):
        return Decimal(text.replace(",", "."))
    if re.fullmatch(r"[=#]\d+|\d+[=a-zèéº]{1,2}\.?", text.lower()):
        return Decimal(cells.ordinal(text))
    return cells.number(text)


def _meaning(sheet: Worksheet, season: Season, columns: Sequence[Values]) -> Cells:
    """Only where every column shows it: the season's own points, or the places from 1."""
    meaning = None
    if sheet.is_own or all(_fits_the_scale(season, values) for values in columns):
        meaning = Cells.POINTS
    elif all(_places(values, high_wins=False) == values for values in columns):
        meaning = Cells.PLACES
    if not meaning:
        raise Refusal("needs-cells", _("Say what the cells hold: points, scores or places."))
    sheet.notes.append(_("The cells were taken for: %(what)s.") % {"what": meaning.label})
    return meaning


def _usual_kind(sheet: Worksheet, kinds: Kinds, meaning: Cells, options: Options) -> GameKind:
    if options.game:
        return kinds.chosen(options.game)
    if meaning == Cells.SCORES:  # Which score wins depends on it.
        raise Refusal("needs-game", _("Say which game was played."))
    sheet.notes.append(
        _("A column that names no game was taken for: %(game)s.") % {"game": kinds.all[0]}
    )
    return kinds.all[0]


def _places(values: Values, *, high_wins: bool) -> dict[int, int]:
    ranked = season_points.places([int(100 * n) for n in values.values()], high_wins=high_wins)
    return dict(zip(values, ranked, strict=True))


def _fits_the_scale(season: Season, values: Values) -> bool:
    if not (scale := season.scales.get(str(len(values)))):
        return False
    awards = season_points.awards([*_places(values, high_wins=True).values()], scale)
    return all(
        abs(a - Fraction(b)) < ROUNDING for a, b in zip(awards, values.values(), strict=True)
    )


def _fill(
    sheet: Worksheet,
    game: Played,
    position: int,
    values: Values,
    names: Sequence[str],
    meaning: Cells,
    season: Season,
) -> None:
    """A zero is somebody who did not play, if the rest of its column shows that."""
    others = {at: value for at, value in values.items() if value}
    is_absence = meaning == Cells.PLACES or (
        meaning == Cells.POINTS and not sheet.is_own and _fits_the_scale(season, others)
    )
    if is_absence and others != values:
        values, note = others, _("A 0 was taken for somebody who did not play.")
        sheet.notes += [note] * (note not in sheet.notes)
    if meaning == Cells.POINTS:
        places = _places(values, high_wins=True)
        game.results = [Result(sheet.rows[at], names[at], place=places[at]) for at in values]
        if not _fits_the_scale(season, values):
            game.scale = "/".join(f"{n:.2f}" for n in sorted(values.values(), reverse=True))
        return
    field = "score" if meaning == Cells.SCORES else "place"
    for at in values:
        number = sheet.get_at(
            sheet.rows[at], position, lambda text: cells.whole(str(_number(text)))
        )
        game.results.append(Result(sheet.rows[at], names[at], **{field: number}))  # type: ignore[arg-type]


def _check_totals(
    sheet: Worksheet,
    names: Sequence[str],
    columns: Sequence[Values],
    games: Sequence[Played],
    meaning: Cells,
    season: Season,
) -> None:
    """Beside scores or places, a total may be of those or of the season points that they earn."""
    if c.TOTAL not in sheet.positions:
        return
    earned = _earned(games, season)
    wrong = []
    for at, row in enumerate(sheet.rows):
        total = sheet.get(row, c.TOTAL, _number)
        own = [values[at] for values in columns if at in values]
        sums = [
            Fraction(sum(own)),
            *[earned.get(row.number, Fraction())] * (meaning != Cells.POINTS),
        ]
        leeway = ROUNDING * sum(value % 1 != 0 for value in [*own, total or 0])
        if total is not None and all(abs(each - Fraction(total)) > leeway for each in sums):
            due = sums[-1] if meaning == Cells.PLACES else sums[0]
            facts = {"name": names[at], "total": shown(Fraction(total)), "sum": shown(due)}
            wrong.append(_("%(name)s has %(total)s, but the games add up to %(sum)s") % facts)
    if wrong:
        note = _("The totals differ, and the games count: %(totals)s.")
        sheet.notes.append(note % {"totals": some(wrong, 50)})


def _earned(games: Sequence[Played], season: Season) -> Mapping[int, Fraction]:
    """By the row's number."""
    earned = dict[int, Fraction]()
    for game in games:
        scores = [result.place or result.score or 0 for result in game.results]
        high_wins = game.kind.high_wins and game.is_strict
        if scale := season.scales.get(str(len(scores))):
            awards = season_points.awards(season_points.places(scores, high_wins=high_wins), scale)
            for result, award in zip(game.results, awards, strict=True):
                earned[result.row.number] = earned.get(result.row.number, 0) + award
    return earned
