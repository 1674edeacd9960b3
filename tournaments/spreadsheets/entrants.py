"""Importing an entry list. An organiser's import is bound by the capacity, but by no deadline."""

from collections import Counter, defaultdict
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Max
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.audit import log
from tournaments.core.batches import Batch
from tournaments.core.money import money
from tournaments.core.names import listing, some
from tournaments.registration.models import Entry, Event
from tournaments.registration.services import mail, namesakes, places
from tournaments.registration.services.entries import require_not_over

from . import columns as c
from .entry_changes import FIELDS, compare
from .entry_matching import marks, recognise
from .entry_rows import LAYOUT, Entrant, EntryReader
from .entry_undoing import details_of, undo
from .importing import Importer, Item, Plan, Report
from .models import Import
from .options import Money, Options
from .reading import read
from .worksheet import Worksheet

# Ours: a list whose entries are all this much older than the event is of an earlier one.
LONG_BEFORE = timedelta(days=200)


class EntryPlan(Plan):
    def __init__(self, event: Event, sheets: list[Worksheet], options: Options) -> None:
        require_not_over(event)
        (self.sheet,), self.event, self.options = sheets, event, options
        self.sheet.check_columns([c.NAME, c.PLAYER])
        reader = EntryReader(event, self.sheet, options)
        self.entrants = [reader.entrant(row) for row in self.sheet.rows]
        self.sheet.refuse_if_faulty()
        self.entries = list(event.entries.with_ledger().order_by("number"))
        self.known = recognise(self.sheet, self.entrants, self.entries, options)
        self.new = [each for each in self.entrants if each.row.number not in self.known]
        headings = [_("Name"), _("Email"), _("Phone"), _("Desk"), _("Paid"), _("Date"), _("Status")]
        self.report = Report(headings, notes=[*self.sheet.notes])
        self._settle_money()
        self._compare()
        self._fit()
        self.payments = [line for each in self.new for line in each.payments]
        self.payments += [line for each in self.changes for line in each.payments]
        owners = [each.entry.desk for each in self.new] + [line.desk for line in self.payments]
        owners += [change.values.get("desk") for change in self.changes]
        self.desks = list({id(desk): desk for desk in owners if desk and not desk.pk}.values())
        self.report.items = [self._item(each) for each in self.entrants]
        self.report.notes += [*self._notes_on_money(), *self._notes_on_people()]

    def _settle_money(self) -> None:
        """Another event's export has money that this one's tills never took."""
        report, chosen = self.report, self.options.money
        report.has_money = any(map(self._brings_money, self.entrants))
        latest = max(each.entry.registered_at for each in self.entrants)
        is_anothers = self.sheet.is_own or c.CHECKED_IN in self.sheet.positions
        if report.has_money and (is_anothers or latest < self.event.starts_at - LONG_BEFORE):
            report.asks_about_money = chosen is None
            if chosen is None and not self.options.asks:
                note = _("The file's fees and check-ins come too. --without-money leaves them out.")
                report.notes.append(note)
        for each in self.entrants if chosen == Money.LEAVE else ():
            each.payments, each.entry.checked_in_at = [], None
            each.row.cells |= dict.fromkeys([c.PAID, c.WAIVED, c.CHECKED_IN], "")

    def _brings_money(self, each: Entrant) -> bool:
        if not (entry := self.known.get(each.row.number)):
            return bool(each.payments or each.entry.checked_in_at)
        is_more = each.cash > entry.cash or each.waived > entry.waived
        arrives = each.entry.checked_in_at and not entry.checked_in_at
        return self.options.update and bool(is_more or arrives)

    def _compare(self) -> None:
        seated = self.event.descriptor.seated(self.event)
        earlier = Import.objects.filter(competition=self.event).values_list("made", flat=True)
        imported = {pk for made in earlier for pk in made["payments"]}
        self.differences = {
            each.row.number: compare(each, entry, seated, imported, is_own=self.sheet.is_own)
            for each in self.entrants
            if (entry := self.known.get(each.row.number))
        }
        self._spare_namesakes()
        found = self.differences.values() if self.options.update else ()
        self.changes = [each for each in found if each.values or each.payments]
        self.report.changed = len(self.changes)
        self.details = [details_of(each.entry) for each in self.changes if each.values]
        self.had_a_place = {entry.pk for entry in self.entries if entry.has_place}
        for change in self.changes:
            for name, value in change.values.items():
                setattr(change.entry, name, value)

    def _spare_namesakes(self) -> None:
        """Where nothing tells two rows apart, nothing says which entry either would change."""
        rows = [each for each in self.entrants if each.row.number in self.known]
        signs = [(e.entry.name_key, marks(e.entry), e.row[c.REGISTERED]) for e in rows]
        alike = Counter(signs)
        for each, sign in zip(rows, signs, strict=True):
            difference = self.differences[each.row.number]
            if alike[sign] > 1 and difference.words:
                difference.values, difference.payments = {}, []
                difference.words.append(_("It stays, since nothing tells these namesakes apart."))

    def _fit(self) -> None:
        """Refuse a list that is too long or, if asked to, let those who registered last wait."""
        everybody = [*self.entries, *(each.entry for each in self.new)]
        placed = [entry for entry in everybody if entry.has_place]
        wanting = [entry for entry in placed if entry.pk not in self.had_a_place]
        free = self.event.capacity - len(placed) + len(wanting)
        if len(wanting) > free and not self.options.overflow_waits:
            message = _(
                "Nothing was imported: there are too few places. Needed: %(wanted)s."
                " Free: %(free)s. Add places in the settings, or put the rest on the waiting list."
            )
            raise Refusal("too-few-places", message % {"wanted": len(wanting), "free": free})
        for entry in sorted(wanting, key=lambda entry: entry.registered_at)[free:]:
            entry.state = Entry.State.WAITING
        self.waiting = sum(entry.is_waiting for entry in everybody)
        self.free = max(free - len(wanting), 0)
        if self.waiting > places.MAX_WAITING:
            raise Refusal("full", _("All the places are taken, and the waiting list is full."))

    def _item(self, each: Entrant) -> Item:
        entry, earlier, event = each.entry, self.known.get(each.row.number), self.event
        paid = [
            money(line.amount, event.currency) if line.amount else line.get_kind_display()
            for line in each.payments
        ]
        day = entry.registered_at.astimezone(event.zone)
        cells = [entry.name, entry.email, entry.phone, str(entry.desk or ""), listing(paid)]
        cells.append(date_format(day, "SHORT_DATE_FORMAT") if each.row[c.REGISTERED] else "")
        cells.append((earlier or entry).get_state_display())
        words = self.differences[each.row.number].words if earlier else ()
        return Item(each.row.number, cells, not earlier, words)

    def _notes_on_money(self) -> list[str]:
        notes = [_("A new desk: %(name)s.") % {"name": desk} for desk in self.desks]
        fee, currency = self.event.fee, self.event.currency
        if cash := sum(line.amount for line in self.payments):
            notes.append(_("Into the tills: %(cash)s.") % {"cash": money(Decimal(cash), currency)})
        if any(line.amount > 0 and line.desk is None for line in self.payments):
            notes.append(_("Fees that name no desk count as cash in the door's till."))
        paying = {id(line.entry) for line in self.payments if line.amount > 0}
        booked = (e for e in self.entrants if id(self.known.get(e.row.number, e.entry)) in paying)
        if odd := [each for each in booked if each.cash + each.waived != fee]:
            note = _("The fee is %(fee)s, but these have paid another amount: %(names)s.")
            paid = [f"{each.entry.name} ({money(each.cash, currency)})" for each in odd]
            notes.append(note % {"fee": money(fee, currency), "names": some(paid)})
        return notes

    def _notes_on_people(self) -> list[str]:
        notes = []
        if doubtful := [f"{row.name} ({row.number})" for row in self.sheet.doubtful]:
            notes.append(
                _("These may hold more than a name: %(names)s.") % {"names": some(doubtful)}
            )
        if waiting := sum(each.entry.is_waiting for each in self.new):
            notes.append(_("Onto the waiting list: %(count)s.") % {"count": waiting})
        listed = {entry.pk for entry in self.known.values()}
        missing = [entry.name for entry in self.entries if entry.is_live and entry.pk not in listed]
        if missing and listed and (self.sheet.is_own or self.options.update):
            notes.append(_("Not in the file, and they stay: %(names)s.") % {"names": some(missing)})
        gone = (Entry.State.MERGED, Entry.State.CANCELLED)
        everybody = [*self.entries, *(each.entry for each in self.new)]
        names = Counter(entry.name_key for entry in everybody if entry.state not in gone)
        if twins := [
            f"{e.entry.name} ({e.row.number})" for e in self.new if names[e.entry.name_key] > 1
        ]:
            note = _("These rows have a namesake, and count as other people: %(names)s.")
            notes.append(note % {"names": some(twins)})
        if repeated := self._repeated():
            note = _(
                "These have the same email or phone too. "
                "If it is one person, leave a row out: %(names)s."
            )
            notes.append(note % {"names": some(repeated)})
        # Nobody moves up for new rows: a list that comes from a full event must arrive as it left.
        if self.new and self.waiting and self.free > self.event.held_places:
            notes.append(
                _("People are waiting though places are free. Check the number of places.")
            )
        return notes

    def _repeated(self) -> list[str]:
        rows = defaultdict[tuple[str, str], list[Entrant]](list)
        for each in self.entrants:
            email, phone, _desk = marks(each.entry)
            if email or phone:
                rows[each.entry.name_key, email or phone].append(each)
        return [
            f"{group[0].entry.name} ({some([each.row.number for each in group])})"
            for group in rows.values()
            if len(group) > 1 and any(each.row.number not in self.known for each in group)
        ]

    def prepare(self, actor: Actor) -> None:
        last = max((entry.number for entry in self.entries), default=0)
        for number, each in enumerate(self.new, last + 1):
            each.entry.number = number
        last = self.event.payments.aggregate(last=Max("number", default=0))["last"]
        for number, line in enumerate(self.payments, last + 1):
            line.event, line.number, line.taken_by = self.event, number, actor.name
        self.batches = [
            Batch(rows) for rows in (self.desks, [e.entry for e in self.new], self.payments)
        ]
        self.updates = Batch([each.entry for each in self.changes if each.values], FIELDS)

    def store(self, actor: Actor) -> dict[str, Any]:
        event = self.event
        for batch in self.batches:
            batch.insert()
        self.updates.update()
        namesakes.mark(event)
        mail.plan_reminder(event)
        if self.new:
            cash = money(sum((each.cash for each in self.new), Decimal(0)), event.currency)
            log(event, actor, "import.entries", count=len(self.new), amount=cash)
        if self.changes:
            log(event, actor, "import.changes", count=len(self.changes))
        if any(e.entry.pk in self.had_a_place and not e.entry.has_place for e in self.changes):
            places.move_up(event, actor)
        return {
            "desks": [desk.pk for desk in self.desks],
            "entries": [each.entry.pk for each in self.new],
            "payments": [line.pk for line in self.payments],
            "details": self.details,
        }


def _read(event: Event, data: bytes, options: Options) -> list[Worksheet]:
    return [read(data, LAYOUT, options, event.language)]


import_entrants = Importer(_read, EntryPlan, undo)
