"""Reading the rows of an entry list."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.models import Desk
from tournaments.core.names import fold, listing, name_key
from tournaments.registration.models import Entry, Event, Payment
from tournaments.registration.services.events import MAX_DESKS

from . import cells
from . import columns as c
from .cells import BadCell
from .columns import Term, index, keyword
from .headings import NAME_COLUMNS, Layout, Table
from .options import Options
from .worksheet import Row, Worksheet

DETAILS = [
    *(c.EMAIL, c.PHONE, c.DESK, c.PAID, c.WAIVED, c.CURRENCY, c.PAID_AT),
    *(c.REGISTERED, c.STATUS, c.CHECKED_IN, c.LANGUAGE),
]
COLUMNS = [*NAME_COLUMNS, *DETAILS]
STATES: dict[Term, str] = {
    c.HAS_PLACE: Entry.State.REGISTERED,
    c.WAITING: Entry.State.WAITING,
    c.CANCELLED: Entry.State.CANCELLED,
    c.ABSENT: Entry.State.RELEASED,
}
ONE_AND_ZERO = {"0": False, "1": True}
MAX_EMAIL_LENGTH = 254
MAX_PHONE_LENGTH = 30
MAX_DESK_LENGTH = 80

_NOT_DESKS = {c.ONLINE: Entry.Channel.ONLINE, c.DOOR: Entry.Channel.DOOR}
# Mail programs copy an address as `Anna <anna@example.com>`, and links as `mailto:…`.
_AROUND_AN_ADDRESS = re.compile(r"^mailto:|^.*<|>$|[.,;]$")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+")
_PAYING = re.compile(r"\b(paid|pay|samaks|apmaks|paga|оплат)")
# No letter, or a sign, a phone or a second person. A comma or an `i` may also be within one name.
_MORE_THAN_A_NAME = re.compile(r"^[\W\d]*$|[^\w .,'’·-]|\d{5}| (-|un|and|и) |\w \w+(,| i) \w+ \w")
_WORDS = index(*STATES, *_NOT_DESKS, c.WAIVED)


def _is_own(table: Table) -> bool:
    return table.columns[: len(DETAILS) + 1] == [c.NAME, *DETAILS]


def _complete(table: Table) -> None:
    """A shop's `Paid at` is a time. Beside `Has paid?`, `Fee` may be what is due: a person says."""
    for at, term in enumerate(table.columns) if not _is_own(table) else ():
        values = table.values(at)
        if not values:
            continue
        if term == c.PAID_AT and all(_DATE.match(text) for text in values):
            table.columns[at] = None
        asks_if_paid = _PAYING.search(fold(table.headings[at])) and None not in map(
            cells.answer, values
        )
        if asks_if_paid and not term and c.PAID in table.known:
            table.take(at, c.PAID)


LAYOUT = Layout(COLUMNS, [[c.STATUS, c.REGISTERED]], _complete, _is_own)


@dataclass
class Entrant:
    """A row as an entry and its lines of the ledger, none of them saved yet."""

    row: Row
    entry: Entry
    payments: list[Payment]

    @property
    def cash(self) -> Decimal:
        return sum((line.amount for line in self.payments), Decimal(0))

    @property
    def waived(self) -> Decimal:
        return sum((line.waived for line in self.payments), Decimal(0))


class EntryReader:
    def __init__(self, event: Event, sheet: Worksheet, options: Options) -> None:
        self.event, self.sheet, self.now = event, sheet, timezone.now()
        self.desks = list(event.desks.all())
        self.read_date = sheet.date_reader(c.REGISTERED, event.zone, options.date_order)
        self.read_desk = cache(self._desk)
        self.answers = self._has_ones_and_zeros()

    def _has_ones_and_zeros(self) -> dict[str, bool]:
        """A column of nothing else holds ticks. One that names a currency holds money."""
        sheet = self.sheet
        figures = {row[c.PAID] for row in sheet.rows if cells.is_number(row[c.PAID])}
        is_money = sheet.is_own or cells.unit_in(sheet.heading_of(c.PAID)) or self.event.fee == 1
        if is_money or not figures <= {"0", "1"} or "1" not in figures:
            return {}
        note = _("In the column “%(column)s”, 1 was taken for yes and 0 for no.")
        sheet.notes.append(note % {"column": sheet.heading_of(c.PAID)})
        return ONE_AND_ZERO

    def entrant(self, row: Row) -> Entrant:
        get = self.sheet.get
        entry = Entry(
            event=self.event,
            name=self.sheet.full_name(row) or "",
            email=get(row, c.EMAIL, _email) or "",
            phone=get(row, c.PHONE, self._phone) or "",
            desk=self._desk_in(row, c.DESK),
            state=get(row, c.STATUS, _state) or Entry.State.REGISTERED,
            registered_at=get(row, c.REGISTERED, self.read_date) or self.now,
            language=get(row, c.LANGUAGE, _language) or "",
        )
        entry.name_key = name_key(entry.name)
        if not self.sheet.is_own and _MORE_THAN_A_NAME.search(entry.name):
            self.sheet.doubtful.append(row)
        if entry.desk:
            entry.channel = Entry.Channel.DESK
        elif (word := _word(row[c.DESK])) in _NOT_DESKS:
            entry.channel = _NOT_DESKS[word]
        if get(row, c.CHECKED_IN, _yes_or_no) and entry.is_live:
            entry.checked_in_at = self.now
        return Entrant(row, entry, self._payments(row, entry))

    def _payments(self, row: Row, entry: Entry) -> list[Payment]:
        get, fee = self.sheet.get, self.event.fee
        get(row, c.CURRENCY, lambda text: cells.check_currency(text, self.event.currency))
        if _word(row[c.PAID]) == c.WAIVED:
            cash, waived = Decimal(0), fee
        else:
            cash = self._amount(row, c.PAID, fee)
            waived = self._amount(row, c.WAIVED, max(fee - cash, Decimal(0)))
        has_own_till = row[c.PAID_AT] not in ("", row[c.DESK]) and (
            self.sheet.is_own or not cells.is_blank(row[c.PAID_AT])
        )
        till = self._desk_in(row, c.PAID_AT) if has_own_till else entry.desk
        lines = [Payment(entry=entry, amount=cash, desk=till)] if cash else []
        if waived:
            lines.append(Payment(entry=entry, kind=Payment.Kind.WAIVER, waived=waived))
        return lines

    def _amount(self, row: Row, column: Term, in_full: Decimal) -> Decimal:
        def read(text: str) -> Decimal:
            said = self.answers.get(text, cells.answer(text))
            if said is None:
                return cells.amount(text, self.event.currency, self.sheet.heading_of(column))
            return in_full * said

        return self.sheet.get(row, column, read) or Decimal(0)

    def _phone(self, text: str) -> str:
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
            raise BadCell(_("The spreadsheet has rounded this number. Type it again, as text."))
        if cells.says_none(text):
            return ""
        if not any(map(str.isdigit, text)):
            raise BadCell(_("This is not a phone number. Mend it, or leave it empty."))
        cells.check_length(text, MAX_PHONE_LENGTH)
        return (
            text if self.sheet.is_own else re.sub(r"^(\d+)[.,]0{1,2}$|^=\"(.*)\"$", r"\1\2", text)
        )

    def _desk_in(self, row: Row, column: Term) -> Desk | None:
        """Our own export names a desk as it is, even one that is called `nav` or `online`."""
        text = row[column]
        is_literal = self.sheet.is_own and 0 < len(text) <= MAX_DESK_LENGTH
        if is_literal and (column == c.DESK or _word(text) != c.DOOR):
            with suppress(BadCell):
                return self.read_desk(text, is_literal=True)
        return self.sheet.get(row, column, self.read_desk)

    def _desk(self, text: str, *, is_literal: bool = False) -> Desk | None:
        """A desk that the event lacks is returned unsaved."""
        word = keyword(text)
        alike = [desk for desk in self.desks if word and keyword(desk.name) == word]
        exact = [desk for desk in self.desks if desk.name == text]
        if found := exact or [desk for desk in alike if desk.pk or not is_literal]:
            return found[0]
        if not is_literal and (_word(text) in _NOT_DESKS or not word or cells.says_none(text)):
            return None
        cells.check_length(text, MAX_DESK_LENGTH)
        if len(self.desks) >= MAX_DESKS:
            raise BadCell(
                _("A tournament can have %(limit)s desks at most.") % {"limit": MAX_DESKS}
            )
        self.desks.append(Desk(competition=self.event, name=text))
        return self.desks[-1]


@lru_cache(maxsize=256)
def _word(text: str) -> Term | None:
    return _WORDS.get(keyword(text))


def _email(text: str) -> str:
    if "@" not in text and cells.says_none(text):
        return ""
    address = text if text.startswith('"') and '"@' in text else _AROUND_AN_ADDRESS.sub("", text)
    cells.check_length(address, MAX_EMAIL_LENGTH)
    try:
        validate_email(address)
    except ValidationError:
        raise BadCell(_("This is not an email address. Mend it, or leave it empty.")) from None
    return address


def _state(text: str) -> str:
    word = _word(text)
    if word is None or word not in STATES:
        advice = _("If this column means something else, skip it.")
        raise BadCell(f"{_one_of(*STATES)} {advice}")
    return STATES[word]


def _language(text: str) -> str:
    for code, name in settings.LANGUAGES:
        if keyword(text) in {code, keyword(name)}:
            return code
    raise BadCell(_one_of(*dict(settings.LANGUAGES)))


def _yes_or_no(text: str) -> bool:
    if (said := ONE_AND_ZERO.get(text, cells.answer(text))) is None:
        raise BadCell(_one_of(c.YES, c.NO))
    return said


def _one_of(*words: object) -> str:
    return _("Write one of these: %(words)s.") % {"words": listing(words)}
