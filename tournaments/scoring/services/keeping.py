"""Keeping what a phone sends and a rule refuses, and what its author takes back."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import BigIntegerField
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, confine_to
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent, ConsentNeeded
from tournaments.core.models import Competition, Role
from tournaments.core.names import listing

from ..models import Deal, UnplacedDeal
from ..pad import Pad, pad_of
from ..questions import disputed_pads, unplaced, unplaced_at
from ..sent import Sent
from . import arrivals, steps

MAX_UNPLACED = 1000
MAX_FIELDS = 50
FIELD = re.compile(r"[a-z_0-9]{1,40}=([-+]?[0-9,]{1,200}|on)")


@action(Role.REFEREE, Role.SCORER)
def keep_refused(
    competition: Competition,
    actor: Actor,
    table_id: int,
    fields: Mapping[str, str],
    sent: Sent,
    obstacle: str,
) -> None:
    """Keep it as a dispute on its table's sheet or, if it cannot be one, as it was sent."""
    pad = pad_of(competition, actor, table_id)
    kept = competition.unplaced_deals.filter(key=sent.key).first() if sent.key else None
    if kept and not sent.is_change:
        return
    if not kept and _dispute(pad, fields, sent, obstacle, actor.name):
        return
    if not kept:
        _check_room(competition, table_id)
    kept = kept or UnplacedDeal(
        competition=competition,
        table_id=table_id,
        key=sent.key,
        after=sent.after,
        played_at=sent.played_at,
        entered_by=actor.name,
        obstacle=obstacle,
    )
    figures = [item for item in fields.items() if FIELD.fullmatch("=".join(item))]
    kept.fields, kept.settled_at = dict(figures[:MAX_FIELDS]), None
    kept.save()
    log(competition, actor, "unplaced.kept")


@action(Role.REFEREE, Role.SCORER)
def take_back_sent(
    competition: Competition, actor: Actor, table_id: int, key: str, *, may_remove: bool = True
) -> None:
    """Its author takes back an entry that may have arrived, or may yet."""
    pad = pad_of(competition, actor, table_id)
    kept = unplaced(competition).filter(key=key, table_id=table_id)
    if kept.update(settled_at=timezone.now()) or not pad.exists:
        return
    # A change that was kept for a ruling has the key of the entry that it changes.
    versions = [deal for deal in pad.state.entered if deal.key == key]
    if not versions:
        confine_to(pad.state.sheet_id)
    if may_remove and not arrivals.arrived(pad, key):
        # A request that is still on its way finds this, and does nothing.
        void = Deal.State.VOID
        Deal.objects.create(sheet_id=pad.state.sheet_id, number=0, state=void, result={}, key=key)
    for deal in versions:
        if deal.state == Deal.State.DISPUTED:
            steps.mark(deal, Deal.State.VOID)
            steps.note(pad, "discarded", deal)
    counting = next((deal for deal in versions if deal.state == Deal.State.COUNTS), None)
    if counting and not (may_remove and _remove(pad.reread(), counting)):
        message = _("It had been sent after all, and counts. A referee or scorer can remove it.")
        raise Refusal("counts", message)


@action(Role.ORGANISER)
def place_again(competition: Competition, actor: Actor, unplaced_id: int) -> None:
    """Hand a table's unplaced deals to it, as disputes, now that it can take them."""
    chosen = _waiting(competition, unplaced_id)
    for kept in unplaced(competition).filter(table_id=chosen.table_id):
        pad = pad_of(competition, actor, kept.table_id)
        sent = Sent(kept.key, kept.after, played_at=kept.played_at)
        if _dispute(pad, kept.fields, sent, kept.obstacle, kept.entered_by):
            kept.delete()
        elif kept == chosen:
            raise Refusal("does-not-fit", _("Its table cannot take this deal."))


@action(Role.ORGANISER)
def set_aside(competition: Competition, actor: Actor, unplaced_id: int, consent: Consent) -> None:
    """Rule that none of a table's unplaced deals counts."""
    pad = pad_of(competition, actor, _waiting(competition, unplaced_id).table_id)
    results = unplaced_at(pad)
    consent.require([_("This will not count: %(what)s.") % {"what": each} for each in results])
    unplaced(competition).filter(table_id=pad.table_id).update(settled_at=timezone.now())
    log(competition, actor, "unplaced.set-aside", count=len(results))


def ruling_comes_first(tables: Iterable[str]) -> Refusal:
    message = _("A deal waits for a ruling, which comes first: %(tables)s.")
    return Refusal("disputed", message % {"tables": listing(tables)})


def check_nothing_waits(competition: Competition, actor: Actor, *but_for_tables: int) -> None:
    """Refuse a step that rests on the results while a deal waits for a ruling."""
    disputed = disputed_pads(competition, actor)
    if pads := [pad for pad in disputed if pad.table_id not in but_for_tables]:
        raise ruling_comes_first(pad.heading for pad in pads)
    check_none_is_unplaced(competition, *but_for_tables)


def check_none_is_unplaced(competition: Competition, *but_for_tables: int) -> None:
    if unplaced(competition).exclude(table_id__in=but_for_tables).exists():
        message = _("A phone has sent a deal that found no table. Rule on it first.")
        raise Refusal("disputed", message)


def _dispute(pad: Pad, fields: Mapping[str, str], sent: Sent, obstacle: str, sender: str) -> bool:
    with suppress(Refusal, ObjectDoesNotExist), transaction.atomic():
        entry = pad.entry(fields)
        entry.obstacle, entry.entered_by = obstacle, sender
        arrivals.keep(pad, entry, sent)
        return True
    return False


def _check_room(competition: Competition, table_id: int) -> None:
    if table_id > BigIntegerField.MAX_BIGINT:
        raise Deal.DoesNotExist
    waiting = unplaced(competition)
    of_table = waiting.filter(table_id=table_id)
    if waiting.count() >= MAX_UNPLACED or of_table.count() >= steps.MAX_DEALS:
        raise Refusal("too-many-unplaced", _("Too many deals wait for a ruling already."))


def _remove(pad: Pad, deal: Deal) -> bool:
    if deal != pad.state.last:
        return False
    with suppress(Refusal, ConsentNeeded), transaction.atomic():
        pad.check_may_change()
        pad.check_open()
        with pad.changing(NO_CONSENT):
            steps.remove(pad, deal)
        return True
    return False


def _waiting(competition: Competition, unplaced_id: int) -> UnplacedDeal:
    if kept := unplaced(competition).filter(pk=unplaced_id).first():
        return kept
    raise Refusal("already-done", _("This has been done already."))
