"""Finding a table in a grid: its row of headings, and what each of its columns is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tournaments.core.digests import digest
from tournaments.core.names import tidy

from . import columns as c
from .cells import answer, is_blank, is_number
from .columns import Term, heading_keyword, index, words_in
from .escaping import unescape
from .grids import Grid
from .workbooks import MAX_ROWS_ABOVE, RawRow

MAX_CELL_LENGTH = 500
NAME_COLUMNS = [c.PLAYER, c.NAME, c.SURNAME, c.SECOND_SURNAME]
NUMBERING = re.compile(r"^(\d{1,4} ?[-.):] ?|\d{1,4} |[-–—•*·] ?)(?=\w)")

# A form's headings are questions. These words in one say what it asks, the first that fits.
# Money, dates and states are never taken from such a hint.
_HINTS = [
    (c.EMAIL, r"e ?mail|e ?past\w*|correu"),
    (c.PHONE, r"(tele)?phone|mobile|talrun\w*|telefon\w*|mobil"),
    (c.PLAYER, r"(name|vard\w+|nom) .*(surname|uzvard\w+|cognoms?)|full name|nom complet"),
    (c.SURNAME, r"surname|last name|family name|uzvard\w+|cognoms?"),
    (c.NAME, r"name|vard[su]|nom|sauc|et dius|us dieu|имя"),
]
_SOMETHING_ELSE = re.compile(
    r"\b(team|event|ticket|company|product|user|nick|club|friend|komand|equip|usuari|draug|amic)"
)
_THE_PLAYER = re.compile(r"\b(attendee|participant|player|your|dalibniek|jugador|assistent)")
_PARTICLES = {"de", "del", "la", "les", "dels", "i", "y", "da", "van", "von", "der"}


@dataclass
class Table:
    grid: Grid
    top: list[RawRow]  # The grid's first rows, which its `rows` no longer give.
    number: int = 0  # The row of the headings, or 0 if there is none.
    headings: list[str] = field(default_factory=list)
    columns: list[Term | None] = field(default_factory=list)
    guessed: set[int] = field(default_factory=set)  # The columns that no heading names outright.
    skipped: set[int] = field(default_factory=set)  # Those that a person has passed over.
    remembered: set[int] = field(default_factory=set)  # Those chosen for an earlier file.

    @property
    def below(self) -> list[RawRow]:
        return [row for row in self.top if row[0] > self.number]

    @property
    def known(self) -> set[Term]:
        return {column for column in self.columns if column}

    @property
    def has_names(self) -> bool:
        return not self.known.isdisjoint({c.NAME, c.PLAYER})

    @property
    def mark(self) -> str:
        """The same for any file with these headings."""
        return digest([heading_keyword(text) for text in self.headings]) if self.number else ""

    def values(self, position: int) -> list[str]:
        """What the first rows have in a column."""
        texts = (tidy(cell) for _, cells in self.below for cell in cells[position : position + 1])
        return [text for text in texts if not is_blank(text)]

    def take(self, position: int, term: Term | None) -> None:
        self.columns[position] = term
        self.guessed.add(position)


@dataclass(frozen=True)
class Layout:
    """The columns that one kind of file has."""

    columns: Sequence[Term]
    # A row that has all of one of these groups is no total or signature, whatever its name.
    anchors: Sequence[Sequence[Term]] = ()
    # Says what the columns are that no heading names, once the name's has been found.
    complete: Callable[[Table], None] = lambda table: None
    # Whether the headings are those of our own export, whose cells mean just what they say.
    is_own: Callable[[Table], bool] = lambda table: False


def letter(position: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    before, last = divmod(position, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def top_of(grid: Grid) -> list[RawRow]:
    return list(islice(grid.rows, MAX_ROWS_ABOVE + 1))


def find_table(
    grid: Grid, top: list[RawRow], layout: Layout, named: Sequence[str], header: int | None = None
) -> Table:
    """`named` are headings that a person has given, and `header` is their word on its row."""
    known, wanted = index(*layout.columns), set(map(heading_keyword, named))
    rows = top if header is None else [row for row in top if row[0] == header]
    tables = [_headed(grid, top, row, known) for row in rows]

    def merit(table: Table) -> int:
        return len(table.known) + sum(heading_keyword(text) in wanted for text in table.headings)

    # Above the first of the rows with the most headings is a title.
    likely = [each for each in tables if not _is_a_total(each)]
    table = max(likely, key=merit, default=None)
    if header is None and not (table and (table.has_names or merit(table) > len(table.known))):
        first = next((each for each in tables if _is_wide(each, top)), None)
        if not table or len(table.known) < 2 or not _is_wide(table, top):
            table = first if first and _looks_like_headings(first) else None
    table = table or Table(grid, top)
    widths = [len(cells) for _, cells in table.below]
    # In a text file, cells past the headings are a fault of their row.
    width = len(table.headings) if grid.separator and table.number else max(widths, default=0)
    table.headings += [""] * (width - len(table.headings))
    table.columns += [None] * (width - len(table.columns))
    if table.known >= {c.NAME, c.PLAYER}:
        _drop_false_names(table)
    if not table.has_names:
        _by_content(table, layout)
    layout.complete(table)
    return table


def _headed(grid: Grid, top: list[RawRow], row: RawRow, known: dict[str, Term]) -> Table:
    number, cells = row
    headings = [unescape(tidy(cell[:MAX_CELL_LENGTH])) for cell in cells]
    table = Table(grid, top, number, headings, [known.get(heading_keyword(h)) for h in headings])
    hints = {at: _hint(text) for at, text in enumerate(headings) if not table.columns[at]}
    unwanted = set(NAME_COLUMNS) if table.has_names else set()
    if c.PLAYER not in table.known:
        unwanted.discard(c.SURNAME)
    for term in set(hints.values()) & set(known.values()) - table.known:
        asking = [at for at, hint in hints.items() if hint == term]
        if len(asking) > 1:  # Such as a shop's buyer and attendee.
            asking = [at for at in asking if _THE_PLAYER.search(" ".join(words_in(headings[at])))]
        if len(asking) == 1 and term not in unwanted:
            table.take(asking[0], term)
    return table


def _drop_false_names(table: Table) -> None:
    """Beside `Nom`, a column headed `Soci` may hold a yes or a member's number."""
    position = table.columns.index(c.PLAYER)
    values = table.values(position)
    if values and all(is_number(text) or answer(text) is not None for text in values):
        table.columns[position] = None


def _hint(heading: str) -> Term | None:
    words = " ".join(words_in(heading))
    if "@" in heading or words[-1:].isdigit() or _SOMETHING_ELSE.search(words):
        return None
    return next((term for term, hint in _HINTS if re.search(rf"\b({hint})\b", words)), None)


def _is_a_total(table: Table) -> bool:
    first = next(at for at, text in enumerate([*table.headings, "end"]) if text)
    return table.columns[first : first + 1] == [c.TOTAL] and not table.has_names


def _is_wide(table: Table, top: list[RawRow]) -> bool:
    """Whether its row is as full as a row of the table, which a title is not."""
    fullest = max(sum(map(bool, map(str.strip, cells))) for _, cells in top)
    has_corner = not table.headings[0] and all(map(is_number, filter(None, table.headings)))
    return 2 * (sum(map(bool, table.headings)) + has_corner) > fullest


def _looks_like_headings(table: Table) -> bool:
    """Of a row whose headings are not known, or else is the first of a bare list."""
    filled = [text for text in table.headings if text]
    if not (table.below and filled) or NUMBERING.match(filled[0]) or "@" in "".join(filled):
        return False
    if any(text.endswith(("?", ":")) for text in filled):
        return True
    for position, heading in enumerate(table.headings):
        values = table.values(position)
        if table.columns[position] and heading not in values and answer(heading) is None:
            return True
        if not values:
            continue
        if all(is_number(text) or "@" in text for text in values):
            if heading and not is_number(heading):
                return True
        elif not heading and len(values) == len(table.below):  # The corner of a table.
            return True
        elif not is_like_a_name(heading) and all(map(is_like_a_name, values)):
            return heading[:1].isupper()
    return False


def is_like_a_name(text: str) -> bool:
    words = re.sub(r"\b[dl]['’]", "", text).split()
    return all(not word[:1].islower() or word in _PARTICLES for word in words)


def _by_content(table: Table, layout: Layout) -> None:
    """The names are in the only column of words. With two such, a person must say."""
    worded = []
    for position in (at for at, term in enumerate(table.columns) if not term):
        values = table.values(position)
        if not values:
            continue
        if all("@" in text for text in values):
            kind = c.EMAIL
        elif all(re.fullmatch(r"'?\+?(\d[ -]?){8,15}", text) for text in values):
            kind = c.PHONE
        else:
            kind = None
            has_letters = (re.search(r"[^\W\d]", t) and not is_number(t) for t in values)
            worded += [position] * (2 * sum(map(bool, has_letters)) > len(values))
        if kind in layout.columns and kind not in table.known and not table.number:
            table.take(position, kind)
    if len(worded) > 1:  # A table's corner is often empty.
        worded = [at for at in worded if table.number and not table.headings[at]]
    if len(worded) == 1:
        table.take(worded[0], c.NAME if c.SURNAME in table.known else c.PLAYER)
