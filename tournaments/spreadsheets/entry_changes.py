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
    """More is booked. Less takes back what imports booked, but never what a till has taken."""
    entry, currency = found.entry, row.entry.event.currency
    says_waived = not is_blank(row.row[c.WAIVED]) or row.waived
    kinds = [
        (_("Paid"), "amount", not is_blank(row.row[c.PAID]), entry.cash, row.cash),
        (_("Fee waived"), "waived", says_waived, entry.waived, row.waived),
    ]
    # A yes says that nothing is owed, which is as true of somebody whose fee was waived.
    if answer(row.row[c.PAID]) and entry.is_paid:
        return
    for label, name, says, was, now in kinds:
        if not says or was == now:
            continue
        standing = [line for line in entry.payments.all() if getattr(line, name)]
        reversed_ids = {line.reverses_id for line in standing}
        standing = [e for e in standing if not e.reverses_id and e.pk not in reversed_ids]
        obstacle = ""
        if now < was and not all(line.pk in imported for line in standing):
            obstacle = _("It stays, since a till has taken it. Reverse or refund it there.")
        found.note(label, money(was, currency), money(now, currency), obstacle)
        if obstacle:
            continue
        if now < was:
            found.payments += map(reversal_of, standing)
            was = Decimal(0)
        for line in (each for each in row.payments if getattr(each, name)):
            line.entry = entry
            setattr(line, name, now - was)
            found.payments.append(line)
