"""Where a stored record stands, for its replay. The app `records` knows nothing of sheets."""

from typing import NamedTuple, cast

from django import template
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.core.actions import Actor
from tournaments.core.models import Competition
from tournaments.records.models import Record

from ..models import Deal
from ..pad import Pad, ScoredKind, pad_of

register = template.Library()

OFF_THE_SHEET = _("This record no longer counts: its deal was removed.")
WARNINGS: dict[str, StrOrPromise] = {
    Deal.State.COUNTS: "",
    Deal.State.DISPUTED: _("This record does not count yet: its deal waits for a ruling."),
    Deal.State.ILLEGAL: _("This record scores nothing. It is kept as evidence."),
    Deal.State.REMOVED: OFF_THE_SHEET,
    Deal.State.VOID: _("This record no longer counts: its deal was corrected to another result."),
}


class Place(NamedTuple):
    warning: StrOrPromise
    deal: Deal | None = None
    pad: Pad | None = None


@register.simple_tag
def place_of(record: Record, competition: Competition, actor: Actor) -> Place:
    deals = Deal.objects.filter(record=record).order_by("pk")
    # A correction to the same result hands the record on, so the latest deal has it now.
    if (deal := deals.last()) is None:
        return Place(OFF_THE_SHEET)
    lookup = cast(ScoredKind, competition.descriptor).pad.table_lookup
    table_id = deals.values_list(lookup, flat=True).last()
    return Place(
        WARNINGS[deal.state], deal, pad_of(competition, actor, table_id) if table_id else None
    )
