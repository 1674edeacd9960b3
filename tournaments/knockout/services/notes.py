"""Noting a ruling or a warning on a table."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, confine_to
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.registration.models import Event
from tournaments.scoring.sent import Sent

from ..models import Note, Table
from .guards import check_room

MAX_NOTES = 10_000


@action(Role.REFEREE)
def add_note(
    event: Event,
    actor: Actor,
    table_id: int,
    kind: str,
    text: str,
    number: int | None = None,
    sent: Sent | None = None,
) -> None:
    """About a player, by number, even if the table has gone. Or else about the whole table."""
    sent = sent or Sent()
    if sent.key and event.notes.filter(key=sent.key).exists():
        return
    check_room(event.notes.count(), MAX_NOTES)
    table = Table.objects.filter(stage__event=event, pk=table_id).first()
    entry = event.entries.get(number=number) if number else None
    facts = {"note": text, "author": actor.name, "at": sent.played_at, "key": sent.key}
    if table is None and entry is None:
        raise Refusal("no-table", _("This table has been taken back or drawn again."))
    players = list(table.seats.values_list("entry", flat=True)) if table else []
    note = event.notes.create(table=table, entry=entry, players=players, kind=kind, **facts)
    _log(event, actor, f"note.{kind}", note)


@action(Role.REFEREE)
def remove_note(event: Event, actor: Actor, note_id: int, consent: Consent = NO_CONSENT) -> None:
    note = event.notes.get(pk=note_id)
    if not note.removed_at:
        consent.require([_("This note is removed for good: “%(text)s”") % {"text": note.note}])
    _remove(event, actor, Q(pk=note_id))


@action(Role.REFEREE)
def take_back_note(event: Event, actor: Actor, key: str) -> None:
    """Its author takes back a note that may have arrived, or may yet."""
    if not event.notes.filter(key=key).exists():
        # A request that is still on its way finds this, and does nothing.
        event.notes.create(key=key, author=actor.name, removed_at=timezone.now())
    _remove(event, actor, Q(key=key))


def _remove(event: Event, actor: Actor, which: Q) -> None:
    for note in event.notes.filter(which, removed_at=None):
        note.note, note.removed_at = "", timezone.now()
        note.save()
        _log(event, actor, "note.removed", note)


def _log(event: Event, actor: Actor, code: str, note: Note) -> None:
    log(event, actor, code, name=note.entry or "–", table=note.table.number if note.table else "–")
    # A warning shows at the player's other tables too.
    if note.table and note.kind == Note.Kind.RULING:
        confine_to(note.table.sheet_id)
