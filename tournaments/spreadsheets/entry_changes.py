"""What a row says that differs from the entry that it is."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from tournaments.core.money import money
from tournaments.registration.models import Entry, Payment
from tournaments.registration.services.ledger import reversal_of

from . import columns as c
from .cells import answer, is_blank
from .entry_matching import marks
from .entry_rows import Entrant

FIELDS = ("name", "name_key", "email", "phone", "language", "desk", "state", "checked_in_at")


@dataclass
class Difference:
    """An empty cell says nothing. `words` also name what differs but cannot be applied."""

    entry: Entry
    values: dict[str, Any] = field(default_factory=dict)
    payments: list[Payment] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def note(self, what: str, old: object, new: object, obstacle: str = "") -> None:
        self.words.append(f"{what}: {old or '–'} → {new or '–'}. {obstacle}".strip(" ."))


def compare(
    row: Entrant, entry: Entry, seated: Collection[int], imported: Collection[int], *, is_own: bool
) -> Difference:
    """`imported` are the ids of the ledger's lines that imports have made."""
    found, new = Difference(entry), row.entry
    if entry.state == Entry.State.MERGED or entry.erased_at:
        return found
    # Another list's spelling of the same name is no better than ours.
    if new.name != entry.name and (is_own or new.name_key != entry.name_key):
        found.values |= {"name": new.name, "name_key": new.name_key}
        found.note(_("Name"), entry.name, new.name)
    labels = {"email": _("Email"), "phone": _("Phone"), "desk": _("Desk")}
    for (name, label), was, now in zip(labels.items(), marks(entry), marks(new), strict=True):
        if now and now != was:
            found.values[name] = getattr(new, name)
            found.note(label, getattr(entry, name), getattr(new, name))
    if new.language and new.language != entry.language:
        found.values["language"] = new.language
        found.note(_("Language"), entry.language, new.language)
    _compare_state(found, row, is_seated=entry.pk in seated)
    _compare_money(found, row, imported)
    return found


def _compare_state(found: Difference, row: Entrant, *, is_seated: bool) -> None:
    entry, new, values = found.entry, row.entry, dict[str, object]()
    obstacle = _("It stays, since this player has been seated.") if is_seated else ""
    if not is_blank(row.row[c.STATUS]) and new.state != entry.state:
        values["state"] = new.state
        found.note(_("Status"), entry.get_state_display(), new.get_state_display(), obstacle)
    is_live = new.is_live if values else entry.is_live
    says = row.row[c.CHECKED_IN] and is_live
    is_here = bool(new.checked_in_at if says else is_live and entry.checked_in_at)
    if is_here != bool(entry.checked_in_at):
        values["checked_in_at"] = new.checked_in_at if is_here else None
        found.note(_("Checked in"), "✓" * (not is_here), "✓" * is_here, obstacle)
    found.values |= {} if is_seated else values


def _compare_money(found: Difference, row: Entrant, imported: Collection[int]) -> None:
    """Cash and a waiver together never come to more than the fee through a second import."""
    entry, cells = found.entry, row.row
    # A yes says that nothing is owed, which is as true of somebody whose fee was waived.
    if answer(cells[c.PAID]) and entry.is_paid:
        return
    cash = entry.cash
    if not is_blank(cells[c.PAID]) and row.cash != cash:
        till = next((line.desk for line in row.payments if line.amount), None)
        if is_blank(cells[c.DESK]) and is_blank(cells[c.PAID_AT]):
            till = entry.desk
        line = Payment(entry=entry, desk=till)
        cash = _book(found, _("Paid"), line, "amount", (cash, row.cash), imported)
    waived = row.waived if row.waived or not is_blank(cells[c.WAIVED]) else entry.waived
    if (cash, waived) != (entry.cash, entry.waived):
        waived = min(waived, max(entry.event.fee - cash, Decimal(0)))
    if waived != entry.waived:
        line = Payment(entry=entry, kind=Payment.Kind.WAIVER)
        _book(found, _("Fee waived"), line, "waived", (entry.waived, waived), imported)


def _book(
    found: Difference,
    label: str,
    line: Payment,
    name: str,
    change: tuple[Decimal, Decimal],
    imported: Collection[int],
) -> Decimal:
    """More is booked, and less takes back what imports booked. What a till has done stays.

    `name` is the field of the ledger's lines. Returns the sum that the entry then has in it.
    """
    (was, now), currency = change, found.entry.event.currency
    lines = [each for each in found.entry.payments.all() if getattr(each, name)]
    reversed_ids = {each.reverses_id for each in lines}
    standing = [each for each in lines if not each.reverses_id and each.pk not in reversed_ids]
    obstacle = ""
    if now < was and not all(each.pk in imported for each in standing):
        obstacle = _("It stays, since a till has taken it. Reverse or refund it there.")
    elif now > was and any(getattr(e, name) < 0 and e.pk not in imported for e in lines):
        obstacle = _("It stays, since a till has reversed or refunded it. Take it again there.")
    found.note(label, money(was, currency), money(now, currency), obstacle)
    if obstacle:
        return was
    if now < was:
        found.payments += map(reversal_of, standing)
        was = Decimal(0)
    if now > was:
        setattr(line, name, now - was)
        found.payments.append(line)
    return now
