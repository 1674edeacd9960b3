"""Reading the rows of an entry list."""

import re
from dataclasses import dataclass
from decimal import Decimal

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.models import Desk
from tournaments.core.names import listing
from tournaments.registration.models import Entry, Event, Payment
from tournaments.registration.services.events import MAX_DESKS

from . import cells
from . import columns as c
from .cells import BadCell
from .columns import Term, index, keyword
from .importing import NAME_COLUMNS, Options, full_name
from .reading import Row, Worksheet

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
MAX_EMAIL_LENGTH = 254
MAX_PHONE_LENGTH = 30
MAX_DESK_LENGTH = 80

_NOT_DESKS = {c.ONLINE: Entry.Channel.ONLINE, c.DOOR: Entry.Channel.DOOR}
_WORDS = index(*STATES, *_NOT_DESKS, c.WAIVED)


@dataclass
class Entrant:
    """A row as an entry and its lines of the ledger, none of them saved yet."""

    row: Row
    entry: Entry
    payments: list[Payment]

    @property
    def cash(self) -> Decimal:
        return sum((line.amount for line in self.payments), Decimal(0))


class EntryReader:
    def __init__(self, event: Event, sheet: Worksheet, options: Options) -> None:
        self.event, self.sheet, self.now = event, sheet, timezone.now()
        self.desks = list(event.desks.all())
        self.read_date = sheet.date_reader(c.REGISTERED, event.zone, options.date_order)

    def entrant(self, row: Row) -> Entrant:
        get = self.sheet.get
        entry = Entry(
            name=full_name(self.sheet, row) or "",
            email=get(row, c.EMAIL, _email) or "",
            phone=get(row, c.PHONE, _phone) or "",
            desk=get(row, c.DESK, self._desk),
            state=get(row, c.STATUS, _state) or Entry.State.REGISTERED,
            registered_at=get(row, c.REGISTERED, self.read_date) or self.now,
            language=get(row, c.LANGUAGE, _language) or "",
        )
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
            cash = get(row, c.PAID, lambda text: self._amount(text, fee)) or Decimal(0)
            rest = max(fee - cash, Decimal(0))
            waived = get(row, c.WAIVED, lambda text: self._amount(text, rest)) or Decimal(0)
        till = entry.desk if cells.is_blank(row[c.PAID_AT]) else get(row, c.PAID_AT, self._desk)
        lines = [
            Payment(entry=entry, amount=cash, desk=till),
            Payment(entry=entry, kind=Payment.Kind.WAIVER, waived=waived),
        ]
        return [line for line in lines if line.amount or line.waived]

    def _amount(self, text: str, in_full: Decimal) -> Decimal:
        said = cells.answer(text)
        return cells.amount(text, self.event.currency) if said is None else in_full * said

    def _desk(self, text: str) -> Desk | None:
        """A desk that the event lacks is returned unsaved."""
        for desk in self.desks:
            if keyword(desk.name) == keyword(text):
                return desk
        if _word(text) in _NOT_DESKS or not keyword(text):
            return None
        cells.check_length(text, MAX_DESK_LENGTH)
        if len(self.desks) >= MAX_DESKS:
            raise BadCell(
                _("A tournament can have %(limit)s desks at most.") % {"limit": MAX_DESKS}
            )
        self.desks.append(Desk(competition=self.event, name=text))
        return self.desks[-1]


def _word(text: str) -> Term | None:
    return _WORDS.get(keyword(text))


def _email(text: str) -> str:
    # Mail programs copy an address as `Anna <anna@example.com>`, and links as `mailto:…`.
    address = re.sub(r"^mailto:|^.*<|>$|[.,;]$", "", text)
    cells.check_length(address, MAX_EMAIL_LENGTH)
    try:
        validate_email(address)
    except ValidationError:
        raise BadCell(_("This is not an email address. Mend it, or leave it empty.")) from None
    return address


def _phone(text: str) -> str:
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
        raise BadCell(_("The spreadsheet has rounded this number. Type it again, as text."))
    if not any(map(str.isdigit, text)):
        raise BadCell(_("This is not a phone number. Mend it, or leave it empty."))
    cells.check_length(text, MAX_PHONE_LENGTH)
    return re.sub(r"^(\d+)[.,]0{1,2}$|^=\"(.*)\"$", r"\1\2", text)


def _state(text: str) -> str:
    word = _word(text)
    if word is None or word not in STATES:
        raise BadCell(_one_of(*STATES))
    return STATES[word]


def _language(text: str) -> str:
    for code, name in settings.LANGUAGES:
        if keyword(text) in {code, keyword(name)}:
            return code
    raise BadCell(_one_of(*dict(settings.LANGUAGES)))


def _yes_or_no(text: str) -> bool:
    if (said := cells.answer(text)) is None:
        raise BadCell(_one_of(c.YES, c.NO))
    return said


def _one_of(*words: object) -> str:
    return _("Write one of these: %(words)s.") % {"words": listing(words)}
