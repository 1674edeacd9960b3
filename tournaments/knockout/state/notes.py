"""The referees' notes, as staff pages list them."""

from django.db.models import Q, QuerySet

from tournaments.registration.models import Entry

from ..models import Note, Table


def notes_at(table: Table) -> QuerySet[Note]:
    """The table's own, and the warnings that its players got elsewhere."""
    warned = Q(kind=Note.Kind.WARNING, entry__in=table.seats.values("entry"))
    return _standing(Q(table=table) | warned)


def notes_about(entry: Entry) -> QuerySet[Note]:
    """Those that name the player, and those for a whole table at which the player sat."""
    for_tables = Note.objects.filter(event=entry.event_id, entry=None).values_list("pk", "players")
    return _standing(Q(entry=entry) | Q(pk__in=[pk for pk, at in for_tables if entry.pk in at]))


def _standing(which: Q) -> QuerySet[Note]:
    return Note.objects.filter(which, removed_at=None).select_related("entry", "table__stage")
