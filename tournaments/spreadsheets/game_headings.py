"""The headings of a club's own table: which columns are games, and their days and kinds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.names import fold, tidy
from tournaments.seasons.models import GameKind

from . import cells, dates
from . import columns as c
from .asides import names_a_total
from .cells import BadCell
from .headings import NAME_COLUMNS, Table, letter
from .options import Options
from .played import Kinds
from .worksheet import Fault, Worksheet

OWN_HEADING = re.compile(r"(\d{4}-\d\d-\d\d) #(\d{1,4}) (.+)")
MOST_AFTER_TOTAL = 6

_FIGURES = c.index(c.FIGURE)
_SIGNS_OF_ROWS = {c.DATE, c.MATCH, c.GAME}
_WHOLE_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+")
_DAY_AND_MONTH = re.compile(
    r"\b(\d\d?/\d\d?)\b|^(\d\d?\.\d\d?)\.?$|^\d\d?[-. ]+(de |d')?[a-z]{3,}\.?$"
)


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
        if not columns[at] and _is_the_total(table, at, games):
            table.take(at, c.TOTAL)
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


def _is_the_total(table: Table, position: int, games: Sequence[int]) -> bool:
    """By its heading, as `TOTAL ESTIU`, or since most rows add up to it."""
    heading = table.headings[position]
    if OWN_HEADING.fullmatch(heading):
        return False
    if names_a_total(heading):
        return True
    # Only the last columns are added up, or a wide table would take long.
    further = range(position + MOST_AFTER_TOTAL + 1, len(table.columns))
    if len(games) < 2 or not table.values(position) or any(map(table.values, further)):
        return False
    rows = [[_figure(row, at) for at in (position, *games)] for _number, row in table.below]
    fits = [parts for total, *parts in rows if total and total == sum(parts)]
    # A game may also end as the only other one that its players have had.
    adds_up = any(sum(map(bool, parts)) > 1 for parts in fits)
    return adds_up and len(fits) >= 3 and 3 * len(fits) > 2 * sum(map(any, rows))


def _figure(row: Sequence[str], position: int) -> Decimal:
    with suppress(BadCell, IndexError):
        return cells.number(tidy(row[position]))
    return Decimal(0)


def is_own(table: Table) -> bool:
    games = table.headings[1:-2]
    is_framed = table.columns[:1] == [c.PLAYER] and table.columns[-2:] == [c.TOTAL, c.PLACE]
    return is_framed and bool(games) and all(map(OWN_HEADING.fullmatch, games))


def read_headings(
    sheet: Worksheet, positions: Sequence[int], kinds: Kinds, day: date | None, options: Options
) -> list[Heading]:
    """The row above may give the days or the games, once for several columns."""
    table = sheet.table
    above = next((row for number, row in table.top if number == table.number - 1), [])
    over, groups = "", dict[int, str]()
    for at in range(positions[0], positions[-1] + 1) if positions else ():
        over = groups[at] = tidy(above[at]) or over if at < len(above) else over
    texts = [[table.headings[at], groups[at]] for at in positions]
    whole_dates = (_date_in(fold(text), 2000) for both in texts for text in both)
    reader = _Reader(sheet, kinds, day, options.date_order or dates.order_of(whole_dates))
    headings = []
    for at, both in zip(positions, texts, strict=True):
        try:
            own, group = map(reader.heading, both)
        except BadCell as problem:
            sheet.asks_date_order |= isinstance(problem, dates.AmbiguousDate)
            cause = _("The heading of column %(column)s.") % {"column": letter(at)}
            sheet.faults.append(Fault(table.number, f"{cause} {problem}", sheet=sheet.label))
        else:
            headings.append(Heading(own.day or group.day, own.number, own.kind or group.kind))
            reader.before = headings[-1].day or reader.before
    return headings


def _date_in(text: str, year: int) -> str:
    """The part of a heading that is a date, with `year` if it has none. Otherwise all of it."""
    if whole := _WHOLE_DATE.search(text):
        return whole[0]
    if not (short := _DAY_AND_MONTH.search(text)):
        return text
    return (
        f"{short[1]}/{year}" if short[1] else f"{short[2]}.{year}" if short[2] else f"{text} {year}"
    )


class _Reader:
    def __init__(
        self, sheet: Worksheet, kinds: Kinds, day: date | None, order: dates.DateOrder | None
    ) -> None:
        self.sheet, self.kinds, self.order = sheet, kinds, order
        self.before: date | None = None  # The day of the column before.
        first, last = kinds.season.first_day, kinds.season.last_day
        self.first, self.last = first or date.min, last or date.max
        # Those that a day and a month may be of. With the year 0, they are no date.
        self.years = (
            range(first.year, last.year + 1) if first and last else [day.year if day else 0]
        )

    def heading(self, text: str) -> Heading:
        """Such as `3`, `Partida 3`, `Pocha`, `Dv 16.01.2026` or `King 16/1`."""
        kinds = self.kinds
        if self.sheet.is_own and (own := OWN_HEADING.fullmatch(text)):
            day = dates.moment(own[1], kinds.season.zone).date()
            return Heading(day, int(own[2]), kinds.named(own[3]))
        rest, kind = fold(text), None
        for each in sorted(kinds.all, key=lambda kind: -len(kind.name)):
            name = re.escape(fold(each.name))
            without, found = re.subn(rf"(?<![^\W\d]){name}(?![^\W\d])", " ", rest)
            if found:
                rest, kind = without, each
                break
        rest = rest.strip(" ,:()-")
        if days := self._days(rest):
            return Heading(self._likeliest(days), None, kind)
        number = re.fullmatch(r"\D*(\d{1,3})\D*", rest)
        return Heading(None, int(number[1]) if number and not kind else None, kind)

    def _days(self, text: str) -> list[date]:
        days = []
        for written in dict.fromkeys(_date_in(text, year) for year in self.years):
            try:
                days.append(dates.moment(written, self.kinds.season.zone, self.order).date())
            except BadCell as problem:
                if isinstance(problem, dates.AmbiguousDate) or _WHOLE_DATE.search(text):
                    raise
        return days

    def _likeliest(self, days: Sequence[date]) -> date:
        """In the season, and not before the last column. Else the nearest to its New Year."""
        days = [day for day in days if self.first <= day <= self.last] or days
        if later := [day for day in days if self.before and day >= self.before]:
            return later[0]
        return min(days, key=lambda day: abs(day - date(days[-1].year, 1, 1)))
