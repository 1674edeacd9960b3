"""Reading games from a club's own table: a row for each player, a column for each game."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.names import fold, some, tidy
from tournaments.core.rounding import points as shown
from tournaments.formats import season_points
from tournaments.seasons.models import GameKind, Season

from . import cells, dates
from . import columns as c
from .cells import BadCell
from .headings import NAME_COLUMNS, Table, letter
from .options import Cells, Options
from .played import Kinds, Played, Result
from .workbooks import MAX_COLUMNS
from .worksheet import Fault, Worksheet

OWN_HEADING = re.compile(r"(\d{4}-\d\d-\d\d) #(\d{1,4}) (.+)")
ROUNDING = Fraction(1, 20)  # A table may show 7.3 for a share of 22/3.

_FIGURES = c.index(c.FIGURE)
_SIGNS_OF_ROWS = {c.DATE, c.MATCH, c.GAME}

Values = dict[int, Decimal]  # A column's numbers, by the position of their rows.


class Heading(NamedTuple):
    day: date | None = None
    number: int | None = None
    kind: GameKind | None = None


def mark_games(table: Table) -> None:
    """Unless a row is one player in one game, the numbers between names and total are games."""
    columns = table.columns
    if not table.has_names or (table.known & _SIGNS_OF_ROWS and table.known & {c.SCORE, c.PLACE}):
        return
    names = max(at for at, term in enumerate(columns) if term in NAME_COLUMNS)
    games: list[int] = []
    for at in range(names + 1, len(columns)):
        values, heading = table.values(at), c.heading_keyword(table.headings[at])
        if games and columns[at] in (c.TOTAL, c.SCORE):
            break
        is_numbers = 2 * sum(map(cells.is_number, values)) > len(values) or (heading and not values)
        if is_numbers and columns[at] in (None, c.MATCH, c.GAME) and heading not in _FIGURES:
            games.append(at)
    for at in games:
        table.take(at, c.ONE_GAME)
    if games and c.SCORE in columns:
        columns[columns.index(c.SCORE)] = c.TOTAL


def is_own(table: Table) -> bool:
    games = table.headings[1:-2]
    is_framed = table.columns[:1] == [c.PLAYER] and table.columns[-2:] == [c.TOTAL, c.PLACE]
    return is_framed and bool(games) and all(map(OWN_HEADING.fullmatch, games))


def read_games(sheet: Worksheet, kinds: Kinds, day: date | None, options: Options) -> list[Played]:
    sheet.check_columns([c.PLAYER, c.NAME])
    positions = [at for at, term in enumerate(sheet.table.columns) if term == c.ONE_GAME]
    if positions[-1] == MAX_COLUMNS - 1:
        message = _("The file has more than %(limit)s columns.")
        raise Refusal("too-many-columns", message % {"limit": MAX_COLUMNS})
    names = [sheet.full_name(row) or "" for row in sheet.rows]
    columns = {at: values for at in positions if (values := _values(sheet, at))}
    headings = _headings(sheet, [*columns], kinds, day, options)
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


def _headings(
    sheet: Worksheet, positions: Sequence[int], kinds: Kinds, day: date | None, options: Options
) -> list[Heading]:
    """The row above may give the days or the games, once for several columns."""
    table = sheet.table
    above = next((row for number, row in table.top if number == table.number - 1), [])
    over, groups = "", dict[int, str]()
    for at in range(positions[0], positions[-1] + 1) if positions else ():
        over = groups[at] = tidy(above[at]) or over if at < len(above) else over
    texts = [[table.headings[at], groups[at]] for at in positions]
    order = options.date_order or dates.order_of(_with_year(t, day) for both in texts for t in both)
    headings = []
    for at, both in zip(positions, texts, strict=True):
        try:
            own, group = (_heading(text, sheet, kinds, day, order) for text in both)
        except BadCell as problem:
            sheet.asks_date_order |= isinstance(problem, dates.AmbiguousDate)
            cause = _("The heading of column %(column)s.") % {"column": letter(at)}
            sheet.faults.append(Fault(table.number, f"{cause} {problem}", sheet=sheet.label))
        else:
            headings.append(Heading(own.day or group.day, own.number, own.kind or group.kind))
    return headings


def _heading(
    text: str, sheet: Worksheet, kinds: Kinds, day: date | None, order: dates.DateOrder | None
) -> Heading:
    """Such as `3`, `Partida 3`, `Pocha`, `16.01.2026` or `King 16/1`."""
    zone = kinds.season.zone
    if sheet.is_own and (own := OWN_HEADING.fullmatch(text)):
        return Heading(dates.moment(own[1], zone).date(), int(own[2]), kinds.named(own[3]))
    rest, kind = fold(text), None
    for each in sorted(kinds.all, key=lambda kind: -len(kind.name)):
        without, found = re.subn(rf"(?<![^\W\d]){re.escape(fold(each.name))}(?![^\W\d])", " ", rest)
        if found:
            rest, kind = without, each
            break
    rest = rest.strip(" ,:()-")
    try:
        return Heading(dates.moment(_with_year(rest, day), zone, order).date(), None, kind)
    except BadCell as problem:
        if isinstance(problem, dates.AmbiguousDate) or re.search(r"\d[-/.]\d+[-/.]\d", rest):
            raise
    number = re.fullmatch(r"\D*(\d{1,3})\D*", rest)
    return Heading(None, int(number[1]) if number and not kind else None, kind)


def _with_year(text: str, day: date | None) -> str:
    short = re.fullmatch(r"(\d\d?([/.])\d\d?)\.?|\d\d?[-. ]+(de |d')?[a-z]{3,}\.?", text)
    if not (short and day):
        return text
    return f"{short[1]}{short[2]}{day.year}" if short[1] else f"{text} {day.year}"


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
