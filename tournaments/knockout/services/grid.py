"""Saving a table's paper sheet, as it was typed into the grid."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal
from tournaments.scoring.services import steps

from ..pad import TablePad


class ChangedRow(NamedTuple):
    """A row of the grid that differs from what its typist saw."""

    number: int
    deal_id: int | None  # The deal that it corrects.
    order: list[int]  # Empty to remove that deal.


@action(Role.REFEREE)
def save_sheet(
    event: Event,
    actor: Actor,
    table_id: int,
    rows: Sequence[ChangedRow],
    consent: Consent = NO_CONSENT,
) -> None:
    """Apply the changed rows, all or none."""
    pad = TablePad(event, actor, table_id)
    pad.check_may_change()
    with pad.changing(consent):
        changed = [(steps.among(pad.state.deals, r.deal_id), r.order) for r in rows if r.deal_id]
        for deal, order in changed:
            if order:
                steps.replace(pad, deal, {"order": order})
        for row in rows:
            if not row.deal_id:
                _add(pad.reread(), row)
        for deal, order in reversed(changed):
            if not order:
                steps.remove(pad.reread(), deal)


def _add(pad: TablePad, row: ChangedRow) -> None:
    due, result = pad.state.next_number, pad.result(row.number, row.order)
    if row.number > due:
        raise Refusal("deal-missing", _("Deal %(number)s must be entered first.") % {"number": due})
    if row.number == due:
        steps.add(pad, result)
    elif not steps.twin_of(pad, row.number, result):
        # Someone has entered that deal since the grid was opened.
        if pad.state.is_confirmed:
            raise steps.changed_meanwhile()
        steps.dispute(pad, Deal(number=row.number, result=result))
