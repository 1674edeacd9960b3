"""What each private link shows of its entry, read once for each change for the whole hall."""

from decimal import Decimal
from typing import NamedTuple

from django.db.models import Sum

from tournaments.core.cache import Derived

from .models import Event, Invitee

NOTHING = Decimal(0)


class Ticket(NamedTuple):
    number: int
    email: str
    phone: str
    position: int  # On the waiting list, from 1.
    cash: Decimal
    owed: Decimal
    is_invitee: bool
    heir: str | None  # The token of the entry that it was merged into.


_known = Derived[dict[str, Ticket]]()


def tickets(event: Event) -> dict[str, Ticket]:
    """By token."""
    return _known.at(event.pk, event.revisions, lambda: _read(event))


def _read(event: Event) -> dict[str, Ticket]:
    queue = {pk: n for n, pk in enumerate(event.entries.waiting().values_list("pk", flat=True), 1)}
    invitees = set(Invitee.objects.filter(entry__event=event).values_list("entry", flat=True))
    sums = event.payments.order_by().values_list("entry").annotate(Sum("amount"), Sum("waived"))
    # Rounded, because SQLite adds decimals as floating-point numbers.
    money = {pk: (round(cash, 2), round(event.fee - cash - waived, 2)) for pk, cash, waived in sums}
    rows = event.entries.values_list(
        "pk", "token", "number", "email", "phone", "merged_into__token"
    )
    found = {}
    for pk, token, number, email, phone, heir in rows:
        cash, owed = money.get(pk, (NOTHING, event.fee))
        found[token] = Ticket(
            number, email, phone, queue.get(pk, 0), cash, max(owed, NOTHING), pk in invitees, heir
        )
    return found
