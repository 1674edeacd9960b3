"""Ours: the hall's tables. Who keeps one, what they are called, and which referee has them."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.formats.hall import MOST_TABLES
from tournaments.registration.models import Event

from ..models import KeptTable, RefereeTables
from ..state import load_day
from .guards import check_room
from .seats import renumber_draft


@action(Role.ORGANISER)
def keep_table(event: Event, actor: Actor, number: int, table: int) -> None:
    """From the next draw on, and in a draft. A published stage keeps its numbers."""
    entry = event.entries.listed().get(number=number)
    others = KeptTable.objects.filter(entry__event=event).exclude(entry=entry)
    if other := others.filter(number=table).first():
        message = _(
            "%(name)s keeps that table. The draw may part two players, so each needs their own."
        )
        raise Refusal("table-kept", message % {"name": other.entry}, field="table")
    KeptTable.objects.update_or_create({"number": table}, entry=entry)
    log(event, actor, "hall.kept", name=entry, table=table)
    renumber_draft(load_day(event))


@action(Role.ORGANISER)
def free_table(event: Event, actor: Actor, number: int) -> None:
    entry = event.entries.get(number=number)
    if KeptTable.objects.filter(entry=entry).delete()[0]:
        log(event, actor, "hall.freed", name=entry)
        renumber_draft(load_day(event))


@action(Role.ORGANISER)
def name_tables(event: Event, actor: Actor, first: int, last: int, name: str) -> None:
    """It replaces the name of just these tables, if they have one."""
    check_room(event.table_names.count(), MOST_TABLES)
    names = event.table_names
    named, _is_new = names.update_or_create(first=first, last=last, defaults={"name": name})
    log(event, actor, "hall.named", tables=named.span, text=name)


@action(Role.ORGANISER)
def unname_tables(event: Event, actor: Actor, name_id: int) -> None:
    if named := event.table_names.filter(pk=name_id).first():
        named.delete()
        log(event, actor, "hall.unnamed", tables=named.span, text=named.name)


@action(Role.ORGANISER)
def assign_tables(event: Event, actor: Actor, staff_id: int, first: int, last: int) -> None:
    staff = event.staff.get(pk=staff_id, revoked_at=None)
    check_room(RefereeTables.objects.filter(staff__competition=event).count(), MOST_TABLES)
    given, is_new = RefereeTables.objects.get_or_create(staff=staff, first=first, last=last)
    if is_new:
        log(event, actor, "hall.assigned", tables=given.span, name=staff)


@action(Role.ORGANISER)
def unassign_tables(event: Event, actor: Actor, range_id: int) -> None:
    if given := RefereeTables.objects.filter(staff__competition=event, pk=range_id).first():
        given.delete()
        log(event, actor, "hall.unassigned", tables=given.span, name=given.staff)
