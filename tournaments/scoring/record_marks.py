"""Which deal a record is of. It takes minutes to tap in, and others may change the sheet."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.digests import digest

from .state import SheetState

SHEET_CHANGED = "sheet-changed"


def mark_of(state: SheetState, number: int) -> str:
    """Names a deal together with all that the sheet holds up to it."""
    entries = [each.pk for each in state.deals + state.penalties if each.number <= number]
    return digest(number, entries)


def number_marked(state: SheetState, mark: str) -> int | None:
    """The deal that a mark names, unless the sheet has changed up to there."""
    return next((n for n in range(1, state.last_number + 1) if mark_of(state, n) == mark), None)


def is_as_begun(state: SheetState, number: int, began: str) -> bool:
    return number <= state.last_number and began == mark_of(state, number)


def deal_meant(state: SheetState, number: int, began: str, chosen: str) -> tuple[int, bool]:
    """A record's deal, and whether the sheet has changed since `began`, that deal's mark then.

    If it has, a person must say which deal it is, by its present mark in `chosen`.
    """
    if not began or is_as_begun(state, number, began):
        return number, False
    if meant := number_marked(state, chosen):
        return meant, True
    message = _("The sheet has changed since this record was begun. Nothing is saved yet.")
    raise Refusal(SHEET_CHANGED, message)
