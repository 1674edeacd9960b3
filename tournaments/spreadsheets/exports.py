"""What is exported: an entry list that can be imported again, and the standings."""

from tournaments.core.models import Competition
from tournaments.registration.models import Entry, Event

from . import columns as c
from .entry_rows import DETAILS, STATES
from .writing import Export

_STATE_WORDS = {state: word for word, state in STATES.items()}


def entrants(event: Event) -> Export:
    """Those who have a place or wait for one, and anybody else whose money the event holds."""
    listed = event.entries.listed().with_ledger().prefetch_related("payments__desk")
    entries = [entry for entry in listed.order_by("number") if entry.is_live or entry.cash]
    columns = [c.NAME, *DETAILS]
    rows = [[cells[column] for column in columns] for cells in map(_entry_cells, entries)]
    return Export(columns, rows, [_entry_record(entry) for entry in entries])


def standings(competition: Competition) -> Export:
    kind = competition.descriptor
    columns = [each for each in (c.RANK, c.PLAYER, c.POINTS) if each.key in kind.standings_keys]
    records = kind.standings(competition.specific())
    rows = [[record[column.key] for column in columns] for record in records]
    return Export(columns, rows, records)


def _entry_cells(entry: Entry) -> dict[c.Term, object]:
    tills = [line.desk or c.DOOR for line in entry.payments.all() if line.amount > 0]
    return {
        c.NAME: entry.name,
        c.EMAIL: entry.email,
        c.PHONE: entry.phone,
        c.DESK: str(entry.desk or ""),
        c.PAID: entry.cash or str(c.NO),
        c.WAIVED: entry.waived or None,
        c.CURRENCY: entry.event.currency if entry.cash else "",
        c.PAID_AT: str(tills[-1]) if entry.cash else "",
        c.REGISTERED: entry.registered_at.astimezone(entry.event.zone),
        c.STATUS: str(_STATE_WORDS[entry.state]),
        c.CHECKED_IN: str(c.YES if entry.checked_in_at else c.NO),
        c.LANGUAGE: entry.language,
    }


def _entry_record(entry: Entry) -> dict[str, object]:
    return {
        "name": entry.name,
        "email": entry.email,
        "phone": entry.phone,
        "desk": str(entry.desk or ""),
        "paid": entry.is_paid,
        "amount": f"{entry.cash:.2f}",
        "status": entry.state,
        "registered": entry.registered_at.astimezone(entry.event.zone).isoformat(),
        "checked_in": entry.checked_in_at is not None,
    }
