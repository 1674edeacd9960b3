"""Services that merge two entries of one person, and erase a person's details."""

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.models import Role, new_token
from tournaments.core.names import name_key
from tournaments.core.services.competitions import erase_person

from ..models import Entry, Event, Invitee
from . import invitations, mail, namesakes, places


@action(Role.ORGANISER)
def merge(event: Event, actor: Actor, entry_id: int, double_id: int) -> None:
    """One entry stays. It gets the better place, both ledgers, and the details that it lacked."""
    people = event.entries.listed()
    entry, double = people.get(pk=entry_id), people.get(pk=double_id)
    _check_merge(entry, double)
    audit.log(event, actor, "entry.merged", name=entry, double=double)
    before = entry.state
    if double.has_place or (double.is_waiting and not entry.has_place):
        entry.state = double.state
    if double.is_live:
        entry.state_on_arrival = ""  # Undoing a check-in must not take what the double brought.
        entry.registered_at = min(entry.registered_at, double.registered_at)
    for field in ("email", "phone", "language", "origin", "desk", "checked_in_at"):
        setattr(entry, field, getattr(entry, field) or getattr(double, field))
    entry.save()
    if entry.state != before:
        mail.tell(event, [entry.pk])
    if not Invitee.objects.filter(entry=entry).exists():
        Invitee.objects.filter(entry=double).update(entry=entry)
    double.payments.update(entry=entry)
    event.descriptor.merge(entry, double)
    double.doubles.update(merged_into=entry)
    double.state, double.merged_into, double.checked_in_at = Entry.State.MERGED, entry, None
    double.email = double.phone = ""
    double.save()
    namesakes.mark(event)
    places.move_up(event, actor)


@action(Role.ORGANISER)
def erase(event: Event, actor: Actor, entry_id: int) -> None:
    """Remove all that says who a person was. A place, the money and the results stand."""
    entry = event.entries.listed().get(pk=entry_id)
    with translation.override(event.language):
        name = _("Player %(number)s") % {"number": entry.number}
    rows = [entry, *entry.doubles.all()]
    for each in rows:
        _anonymise(event, each, name)
    namesakes.mark(event, entry)
    erase_person(event, actor, *rows)


def _check_merge(entry: Entry, double: Entry) -> None:
    if entry == double:
        raise Refusal("same-entry", _("Choose two different entries."))
    if entry.erased_at or double.erased_at:
        raise Refusal("erased", _("An erased entry cannot be merged."))
    if double.is_seated or double.event.descriptor.has_left(double):
        message = _("%(name)s has been seated or has left the play, so that entry must stay.")
        raise Refusal("seated", message % {"name": double})


def _anonymise(event: Event, entry: Entry, name: str) -> None:
    wishes = Invitee.objects.filter(entry=entry).values_list("email", flat=True)
    invitations.forget(event, entry.email, *wishes)
    if entry.is_waiting:  # Nobody could be told of a place.
        entry.state, entry.checked_in_at = Entry.State.CANCELLED, None
    entry.name, entry.name_key, entry.has_namesake = name, name_key(name), False
    entry.email = entry.phone = entry.language = ""
    entry.token, entry.erased_at = new_token(), timezone.now()
    entry.save()
    entry.payments.update(note="")
    # Version 1.0.0 kept a mail server's complaints whole, with the address.
    theirs = event.jobs.filter(task=mail.SEND, arguments__number=entry.number)
    theirs.exclude(arguments__letter=mail.Letter.INVITATION).delete()
