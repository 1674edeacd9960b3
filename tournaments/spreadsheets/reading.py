"""The one file reader: it chooses a file's table, and reads its rows as a person has directed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from textwrap import shorten

from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.names import fold, listing, some, tidy

from . import asides
from . import columns as c
from .cells import BadCell, is_number, number
from .columns import Term, heading_keyword, keyword
from .escaping import unescape
from .grids import Grid, grids
from .headings import (
    NAME_COLUMNS,
    NUMBERING,
    Layout,
    Table,
    find_table,
    is_like_a_name,
    letter,
    top_of,
)
from .options import SKIP, Options, SheetChoices
from .workbooks import MAX_ROWS, RawRow
from .worksheet import Fault, Row, Worksheet

MOST_SUMS_TRIED = 20
_LINE_END = re.compile("_x000[9AD]_")  # As some programs leave it in a cell.


def read(data: bytes, layout: Layout, options: Options, language: str = "") -> Worksheet:
    """The chosen sheet, or else the one with the most columns that we know."""
    tables = _tables(data, layout, options, language)
    names = [each.grid.sheet_name for each in tables]
    chosen = [each for each in tables if fold(each.grid.sheet_name) == fold(options.sheet)]
    if options.sheet and not chosen:
        message = _("The file has no sheet “%(name)s” with anything on it. It has: %(names)s.")
        facts = {"name": options.sheet, "names": listing(filter(None, names)) or "–"}
        raise Refusal("no-such-sheet", message % facts)
    table = max(chosen or tables, key=_merit)
    _check_named([table], options)
    sheet = _worksheet(table, layout, options, MAX_ROWS)
    if others := [name for name in names if name != sheet.name]:
        sheet.other_sheets = others
        note = _("Only one sheet of the workbook was read: %(name)s.")
        sheet.notes.insert(0, note % {"name": sheet.name})
    return sheet


def read_all(data: bytes, layout: Layout, options: Options, language: str = "") -> list[Worksheet]:
    """Every sheet of a workbook. The limit of rows is for all of them together."""
    tables, sheets, room = _tables(data, layout, options, language), [], MAX_ROWS
    _check_named(tables, options)
    for table in tables:
        sheets.append(_worksheet(table, layout, options, room, table.grid.sheet_name))
        room -= len(sheets[-1].rows)
    return sheets


def _tables(data: bytes, layout: Layout, options: Options, language: str) -> list[Table]:
    """One for each sheet that has anything on it. A text file is split in its likeliest way."""
    tables = []
    for grid in grids(data, options.encoding, language):
        if top := top_of(grid):
            header = options.sheets.get(grid.sheet_name, SheetChoices()).header
            tables.append(find_table(grid, top, layout, list(options.columns), header))
    if not tables:
        raise Refusal("empty-file", _("The file is empty."))
    if not tables[0].grid.separator:
        return tables
    lines = (cells[0] for each in tables if each.grid.separator == "\t" for _n, cells in each.top)
    is_prose = not any(re.search(r",\S", line) for line in lines)
    table = max(tables, key=lambda table: _text_merit(table, is_prose=is_prose))
    if names := _names_in_a_line(table):
        grid = Grid(iter(()))
        return [find_table(grid, [(n, [name]) for n, name in enumerate(names, 1)], layout, [], 0)]
    return [table]


def _merit(table: Table) -> tuple[bool, int, bool]:
    named = {term for at, term in enumerate(table.columns) if term and at not in table.guessed}
    return table.has_names, len(named), bool(table.number)


def _text_merit(table: Table, *, is_prose: bool) -> tuple[int, bool, int]:
    """With no known heading, a separator must split most rows, and not just `Bērziņš, Jānis`."""
    rows = [cells for _number, cells in table.top]
    is_split = 2 * sum(len(cells) > 1 for cells in rows) > len(rows)
    if table.grid.separator == "," and is_prose and all(map(_is_surname_and_name, rows)):
        is_split = False
    named = _merit(table)[1]
    return named, is_split, len(table.headings) if named or is_split else 0


def _is_surname_and_name(cells: Sequence[str]) -> bool:
    words = [NUMBERING.sub("", cell).split() for cell in cells]
    is_plain = not any("@" in cell or is_number(cell) for cell in cells)
    return is_plain and (len(words) == 1 or (len(words) == 2 and min(map(len, words)) == 1))


def _names_in_a_line(table: Table) -> list[str]:
    """A message may have them all in one line, with commas between them."""
    (_number, cells), *more = table.top
    is_list = not (more or table.number or table.grid.separator == "\t")
    is_list &= len(cells) > 1 and not any("@" in cell or is_number(cell) for cell in cells)
    return cells[: MAX_ROWS + 1] if is_list else []


def _check_named(tables: Sequence[Table], options: Options) -> None:
    for name in options.columns:
        if not any(_positions(table, name) for table in tables):
            headings = dict.fromkeys(text for each in tables for text in each.headings if text)
            message = _("The file has no column “%(name)s”. Its headings are: %(headings)s")
            facts = {"name": name, "headings": shorten(listing(headings), 300) or "–"}
            raise Refusal("no-such-column", message % facts)


def _positions(table: Table, name: str) -> list[int]:
    """By its heading, as exactly as any fits, or else by its letter."""
    for form in (tidy, keyword, heading_keyword):
        if found := [at for at, h in enumerate(table.headings) if form(h) == form(name) != ""]:
            return found
    return [at for at in range(len(table.headings)) if letter(at) == name.upper()]


def _direct(table: Table, layout: Layout, options: Options, choices: SheetChoices) -> None:
    """Apply what a person has said of the columns. It displaces what was guessed."""
    terms = {term.key: term for term in layout.columns}
    said = dict(options.remembered.get(table.mark, {}))
    said |= {at: key for name, key in options.columns.items() for at in _positions(table, name)}
    said |= choices.columns
    chosen = {at: terms.get(key) for at, key in said.items() if at < len(table.columns)}
    taken = set(chosen.values()) - {c.ONE_GAME}
    if taken & {c.NAME, c.PLAYER}:
        taken |= {c.NAME, c.PLAYER}
    table.columns = [
        chosen.get(at, None if term in taken else term) for at, term in enumerate(table.columns)
    ]
    table.guessed -= chosen.keys()
    table.remembered = (chosen.keys() & options.remembered.get(table.mark, {})) - {*choices.columns}
    table.skipped = {at for at, key in said.items() if key == SKIP}


def _worksheet(
    table: Table, layout: Layout, options: Options, room: int, label: str = ""
) -> Worksheet:
    choices = options.sheets.get(table.grid.sheet_name, SheetChoices())
    choices = replace(choices, rows={**dict.fromkeys(options.kept_rows, True), **choices.rows})
    is_own = table.grid.is_json or layout.is_own(table)
    _direct(table, layout, options, choices)
    sheet = Worksheet(table, is_own, label)
    _note_columns(sheet)
    below = table.below
    raws = [*below, *islice(table.grid.rows, max(room + 1 - len(below), 0))]
    if len(raws) > room:
        message = _("The file has more than %(limit)s rows.")
        raise Refusal("too-many-rows", message % {"limit": MAX_ROWS})
    rows = [(_row(sheet, layout, raw, choices), raw) for raw in raws]
    is_numbered = _strip_numbering(sheet, [row for row, _raw in rows])
    for row, (_number, cells) in rows:
        _sort(sheet, row, cells, choices, is_numbered=is_numbered)
    if sheet.left_out:
        note = _("Left out, as totals, remarks or repeats, or by your choice: %(rows)s.")
        shown = [
            f"{r.number} ({shorten(listing(filter(None, r.texts)), 40)})" for r in sheet.left_out
        ]
        sheet.notes.append(note % {"rows": some(shown)})
    return sheet


def _note_columns(sheet: Worksheet) -> None:
    table, firsts = sheet.table, dict[Term, int]()
    for at, term in enumerate(table.columns):
        if term and term != c.ONE_GAME and (first := firsts.setdefault(term, at)) != at:
            if term in (c.EMAIL, c.PHONE, c.TOTAL):  # Nothing hangs on which of them is read.
                table.columns[at] = None
                continue
            cause = _("“%(first)s” and “%(second)s” mean the same. Skip one of these columns.")
            facts = {"first": sheet.heading(first), "second": sheet.heading(at)}
            sheet.faults.append(Fault(table.number, cause % facts, sheet=sheet.label))
    guesses = [
        f"{sheet.heading(at)} → {term}"
        for at, term in enumerate(table.columns)
        if term and term != c.ONE_GAME and at in table.guessed
    ]
    if not table.number:
        sheet.notes.append(_("No row of headings was found, so the first row is read too."))
    elif guesses:
        sheet.notes.append(_("Columns were taken for: %(columns)s") % {"columns": listing(guesses)})
    if earlier := [
        f"{sheet.heading(at)} → {table.columns[at] or _('(skip)')}"
        for at in sorted(table.remembered)
    ]:
        note = _("As chosen for an earlier file with these headings: %(columns)s")
        sheet.notes.append(note % {"columns": some(earlier)})
    unread = [
        sheet.heading(at)
        for at, term in enumerate(table.columns)
        if not term and at not in table.skipped and (table.headings[at] or table.values(at))
    ]
    if names := shorten(listing(unread), 300, placeholder="…"):
        sheet.notes.append(_("Columns that were not read: %(columns)s") % {"columns": names})


def _row(sheet: Worksheet, layout: Layout, raw: RawRow, choices: SheetChoices) -> Row:
    (at_row, cells), width = raw, len(sheet.table.columns)
    texts = [_clean(sheet, cell) if cell else "" for cell in cells[:width]]
    texts += [""] * (width - len(texts))
    mends = {at: text for (n, at), text in choices.mends.items() if n == at_row and at < width}
    texts = [mends.get(at, text) for at, text in enumerate(texts)] if mends else texts
    row = Row(at_row, texts, {term: texts[at] for term, at in sheet.positions.items()})
    is_complete = any(all(row[term] for term in group) for group in layout.anchors)
    is_doubted = not sheet.is_own and asides.is_a_summary(row.name)
    row.is_anchored = bool(mends) or "@" in row[c.EMAIL] or (is_complete and not is_doubted)
    return row


def _clean(sheet: Worksheet, cell: str) -> str:
    if sheet.table.grid.is_json:
        return tidy(cell)
    return unescape(tidy(cell if sheet.is_own else _LINE_END.sub(" ", cell)))


def _strip_numbering(sheet: Worksheet, rows: Sequence[Row]) -> bool:
    """Take the numbers or bullets off the names, if most of them have one."""
    term = next((each for each in NAME_COLUMNS if each in sheet.positions), None)
    if not term or sheet.is_own:
        return False
    numbered = [row for row in rows if NUMBERING.match(row[term])]
    if 2 * len(numbered) < len(rows):
        return False
    for row in numbered:
        row.cells[term], row.is_anchored = NUMBERING.sub("", row[term]), True
    return len(sheet.table.columns) == 1


def _sort(
    sheet: Worksheet, row: Row, cells: list[str], choices: SheetChoices, *, is_numbered: bool
) -> None:
    """Into the rows that are read, those that are left out, or the faults."""
    table, is_read = sheet.table, choices.rows.get(row.number)
    if row.texts == table.headings and table.number:  # Lists pasted together repeat their headings.
        return
    is_a_repeat = _is_a_repeat(sheet, row)
    if is_read is None:
        is_read = not is_a_repeat and (
            row.is_anchored
            or not (is_numbered or asides.is_aside(row.texts, row.name) or _is_a_sum(sheet, row))
        )
    if not is_read:
        sheet.left_out.append(row)
    elif table.grid.separator and (cause := _misalignment(cells, table)):
        sheet.reject(row, cause)
    elif any(text for term, text in zip(table.columns, row.texts, strict=True) if term):
        sheet.rows.append(row)


def _is_a_repeat(sheet: Worksheet, row: Row) -> bool:
    """A form that was sent twice: it has an email or a phone, and only the time differs."""
    if sheet.is_own or not ("@" in row[c.EMAIL] or any(map(str.isdigit, row[c.PHONE]))):
        return False
    said = tuple(text.casefold() for term, text in row.cells.items() if term != c.REGISTERED)
    return sheet.first_rows.setdefault(said, row.number) != row.number


def _is_a_sum(sheet: Worksheet, row: Row) -> bool:
    """Figures, of which the last is what the column above adds up to, with no name beside them."""
    names = [sheet.positions.get(term) for term in NAME_COLUMNS]
    filled = [at for at, text in enumerate(row.texts) if text and at not in names]
    if len(sheet.rows) < 2 or sheet.sums_tried > MOST_SUMS_TRIED:
        return False
    if not filled or (row.name and not _is_a_label(sheet, row)):
        return False
    if not all(is_number(row.texts[at]) for at in filled):
        return False
    sheet.sums_tried += 1
    above = (each.texts[filled[-1]] for each in sheet.rows)
    try:
        return sum(map(number, filter(is_number, above))) == number(row.texts[filled[-1]])
    except BadCell:
        return False


def _is_a_label(sheet: Worksheet, row: Row) -> bool:
    """Such as `A la caixa` or `Kasē`, beside money, and under names that look otherwise."""

    def is_a_full_name(name: str) -> bool:
        return " " in name and is_like_a_name(name)

    if not is_number(row[c.PAID]) or is_a_full_name(row.name):
        return False
    return all(is_a_full_name(each.name) for each in sheet.rows[-5:])


def _misalignment(cells: list[str], table: Table) -> str | None:
    """Why a CSV row's cells cannot be trusted to stand under their headings."""
    separator, width = table.grid.separator, len(table.columns)
    swallowed = [line for cell in cells if "\n" in cell for line in cell.split("\n")[1:]]
    if any(line.count(separator) >= width - 1 for line in swallowed) or cells[-1].endswith("\n"):
        return _("A quotation mark is opened and not closed.")
    if any(map(str.strip, cells[width:])):
        cause = _("There are more cells than headings. Put a value with “%(separator)s” in quotes.")
        return cause % {"separator": separator}
    return None
