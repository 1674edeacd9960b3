"""Finding the entry that a row of an entry list is already."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product

from tournaments.registration.models import Entry
from tournaments.registration.services.namesakes import PHONE_DIGITS

from .columns import REGISTERED
from .entry_rows import Entrant
from .options import Options
from .people import MOST_CANDIDATES, Near, Question, spelling
from .worksheet import Worksheet

Keys = Callable[[Entry], Iterable[Hashable]]


def recognise(
    sheet: Worksheet, entrants: Sequence[Entrant], entries: Sequence[Entry], options: Options
) -> dict[int, Entry]:
    """By row number. The surest matches are made first.

    An entry answers for one row only, so two rows of one name are two people, and a second
    import finds them both. A row that may change either of two entries is asked about.
    """
    known: dict[int, Entry] = {}
    entries = sorted(entries, key=lambda entry: not entry.is_live)
    has_dates = REGISTERED in sheet.positions
    tests: list[tuple[Keys, Keys]] = [
        *[(_in_all, _in_all)] * has_dates,
        (_identical, _identical),
        (_contacts, _contacts),
        (_what_it_could_be, _what_it_is),
        *[(_moment, _moment)] * has_dates,
    ]
    names = {
        name: spelling(name) for name in {e.name for e in (*entries, *(r.entry for r in entrants))}
    }
    rows_named, open_rows = Counter(names[each.entry.name] for each in entrants), [*entrants]
    for of_a_row, of_an_entry in tests:
        claimed = {entry.pk for entry in known.values()}
        waiting = defaultdict[Hashable, deque[Entry]](deque)
        for entry in (each for each in entries if each.pk not in claimed):
            for key in of_an_entry(entry):
                waiting[names[entry.name], key].append(entry)
        if not waiting:
            continue
        rows, open_rows = open_rows, []
        for each in rows:
            name = names[each.entry.name]
            lines = [line for key in of_a_row(each.entry) if (line := waiting.get((name, key)))]
            is_alone = options.update and rows_named[name] == 1
            if is_alone and len({e.pk for line in lines for e in line if e.is_live}) > 1:
                continue
            if match := next(filter(None, (_take(line, claimed) for line in lines)), None):
                known[each.row.number] = match
            else:
                open_rows.append(each)
    _ask(sheet, entrants, entries, known, options)
    return known


def _take(line: deque[Entry], claimed: set[int]) -> Entry | None:
    while line:
        if (entry := line.popleft()).pk not in claimed:
            claimed.add(entry.pk)
            return entry
    return None


def marks(entry: Entry) -> tuple[str, str, str]:
    """What tells namesakes apart: email, phone and desk."""
    digits = re.sub(r"\D", "", entry.phone)[-PHONE_DIGITS:]
    return entry.email.casefold(), digits, entry.desk.name if entry.desk else ""


def _in_all(entry: Entry) -> list[Hashable]:
    return [(marks(entry), entry.name, entry.state, int(entry.registered_at.timestamp()))]


def _identical(entry: Entry) -> list[Hashable]:
    return [marks(entry)]


def _contacts(entry: Entry) -> list[Hashable]:
    return [pair for pair in enumerate(marks(entry)[:2]) if pair[1]]


def _what_it_could_be(row: Entry) -> Iterable[Hashable]:
    """Nothing differs: each mark that the row has is the entry's, or the entry lacks it."""
    return product(*((mark, "") if mark else (None,) for mark in marks(row)))


def _what_it_is(entry: Entry) -> Iterable[Hashable]:
    return product(*((mark, None) for mark in marks(entry)))


def _moment(entry: Entry) -> list[Hashable]:
    """An edited export still has the second of registering. A bare day says nothing."""
    second = int(entry.registered_at.timestamp())
    return [second] if second % 900 else []


def _ask(
    sheet: Worksheet,
    entrants: Sequence[Entrant],
    entries: Sequence[Entry],
    known: dict[int, Entry],
    options: Options,
) -> None:
    """About each row that is left, and is like an entry that is left or has its email."""
    claimed = {entry.pk for entry in known.values()}
    rows = [each for each in entrants if each.row.number not in known]
    left = [e for e in entries if e.pk not in claimed and e.state != Entry.State.MERGED]
    near, by_email = Near[Entry](), {entry.email.casefold(): entry for entry in left if entry.email}
    for entry in left if rows else ():
        near.add(entry.name, entry)
    for each in rows if left else ():
        name, email = each.entry.name, each.entry.email.casefold()
        alike = [*filter(None, [by_email.get(email)]), *near.find(name)]
        candidates = {f"{e.name} #{e.number}": e for e in alike if e.pk not in claimed}
        if candidates:
            question = Question.ask(name, each.row.number, [*candidates][:MOST_CANDIDATES], options)
            sheet.questions.append(question)
            if question.answer:
                known[each.row.number] = candidates[question.answer]
                claimed.add(candidates[question.answer].pk)
