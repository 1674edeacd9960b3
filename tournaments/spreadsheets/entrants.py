"""Importing an entry list."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.core.money import money
from tournaments.core.names import name_key
from tournaments.registration.models import Entry, Event
from tournaments.registration.services import ledger
from tournaments.registration.services.entries import enrol, require_not_over
from tournaments.registration.services.namesakes import PHONE_DIGITS
from tournaments.registration.services.places import MAX_WAITING, Places

from .columns import NAME, PLAYER, REGISTERED
from .entry_rows import COLUMNS, Entrant, EntryReader
from .importing import Item, Options, Report
from .reading import read


@action(Role.ORGANISER)
def import_entrants(event: Event, actor: Actor, data: bytes, options: Options) -> Report:
    """An organiser's import is bound by the capacity, but not by the deadlines."""
    require_not_over(event)
    sheet = read(data, COLUMNS, [[NAME, PLAYER]], options.encoding, event.language)
    reader = EntryReader(event, sheet, options)
    entrants = [reader.entrant(row) for row in sheet.rows]
    sheet.refuse_if_faulty()
    known = _recognise(entrants, list(event.entries.with_ledger().order_by("number")))
    new = [each for each in entrants if each.row.number not in known]
    _fit(event, [each.entry for each in new], options)

    headings = [_("Name"), _("Email"), _("Phone"), _("Desk"), _("Paid"), _("Date"), _("Status")]
    report = Report(headings, notes=sheet.notes)
    if new:
        report.notes += _store(event, actor, new)
    for each in entrants:
        earlier = known.get(each.row.number)
        report.items.append(Item(each.row.number, _describe(event, each, earlier), not earlier))
        if note := _remark(each, earlier):
            report.notes.append(note % {"row": each.row.number, "name": earlier or each.entry})
    return report


def _recognise(entrants: Sequence[Entrant], entries: Sequence[Entry]) -> dict[int, Entry]:
    """The entry that each row is already, by row number.

    An entry answers for one row only, so two rows of one name are two people, and a second
    import finds them both. The surest matches are made first.
    """
    unclaimed = defaultdict(list)
    for entry in entries:
        unclaimed[entry.name_key].append(entry)
    known: dict[int, Entry] = {}
    tests: list[Callable[[Entry, Entry], bool]] = [_identical, _share_a_contact, _nothing_differs]
    for is_same in tests:
        for each in (each for each in entrants if each.row.number not in known):
            namesakes = unclaimed[name_key(each.entry.name)]
            if match := next((entry for entry in namesakes if is_same(each.entry, entry)), None):
                namesakes.remove(match)
                known[each.row.number] = match
    return known


def _marks(entry: Entry) -> tuple[str, str, str]:
    """What tells namesakes apart: email, phone and desk."""
    digits = re.sub(r"\D", "", entry.phone)[-PHONE_DIGITS:]
    return entry.email.casefold(), digits, str(entry.desk or "")


def _identical(one: Entry, other: Entry) -> bool:
    return _marks(one) == _marks(other)


def _share_a_contact(one: Entry, other: Entry) -> bool:
    return any(a and a == b for a, b in zip(_marks(one)[:2], _marks(other), strict=False))


def _nothing_differs(one: Entry, other: Entry) -> bool:
    return not any(a and b and a != b for a, b in zip(_marks(one), _marks(other), strict=True))


def _fit(event: Event, entries: list[Entry], options: Options) -> None:
    """Refuse a list that is too long or, if asked to, let those who registered last wait."""
    places = Places.of(event)
    wanting = sorted((e for e in entries if e.has_place), key=lambda entry: entry.registered_at)
    if len(wanting) > places.free and not options.overflow_waits:
        message = _(
            "Nothing was imported: there are too few places. Needed: %(wanted)s. Free: %(free)s."
            " Add places in the settings, or put the rest on the waiting list."
        )
        raise Refusal("too-few-places", message % {"wanted": len(wanting), "free": places.free})
    for entry in wanting[places.free :]:
        entry.state = Entry.State.WAITING
    if places.waiting + sum(entry.is_waiting for entry in entries) > MAX_WAITING:
        raise Refusal("full", _("All the places are taken, and the waiting list is full."))


def _store(event: Event, actor: Actor, new: Sequence[Entrant]) -> list[str]:
    """Save the entries with their desks and fees, and return what the organiser should know."""
    notes = []
    entries, lines = [each.entry for each in new], [p for each in new for p in each.payments]
    for desk in [*(entry.desk for entry in entries), *(line.desk for line in lines)]:
        if desk and desk.pk is None:
            desk.save()
            notes.append(_("A new desk: %(name)s.") % {"name": desk})
    if any(line.amount and line.desk is None for line in lines):
        notes.append(_("Fees that name no desk count as cash in the door's till."))
    enrol(event, entries)
    ledger.book(event, actor, lines)
    log(
        event,
        actor,
        "import.entries",
        count=len(entries),
        amount=money(sum((each.cash for each in new), Decimal(0)), event.currency),
    )
    # Nobody moves up here: a list that comes from a full event must arrive as it left.
    places = Places.of(event)
    if places.waiting and places.in_advance > 0:
        notes.append(_("People are waiting though places are free. Check the number of places."))
    return notes


def _describe(event: Event, each: Entrant, earlier: Entry | None) -> list[str]:
    entry = each.entry
    paid = [
        money(line.amount, event.currency) if line.amount else line.get_kind_display()
        for line in each.payments
    ]
    day = entry.registered_at.astimezone(event.zone)
    return [
        entry.name,
        entry.email,
        entry.phone,
        str(entry.desk or ""),
        ", ".join(paid),
        date_format(day, "SHORT_DATE_FORMAT") if each.row[REGISTERED] else "",
        (earlier or entry).get_state_display(),
    ]


def _remark(each: Entrant, earlier: Entry | None) -> str | None:
    if earlier is None and each.entry.has_namesake:
        return _("Row %(row)s has a namesake, and counts as another person: %(name)s.")
    if earlier and earlier.state != Entry.State.MERGED and each.cash > earlier.cash:
        return _("Row %(row)s is here already with less paid, and stays as it is: %(name)s.")
    return None
