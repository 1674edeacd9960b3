"""Services with which the organiser writes to a group of players."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.digests import digest
from tournaments.core.models import Job, Role

from ..models import Entry, Event, Message
from . import mail

MAX_MESSAGES = 200
SAME_AGAIN = timedelta(hours=1)


def readers(message: Message) -> QuerySet[Entry]:
    """Those in its group now, with or without an email address."""
    event = message.event
    people = event.entries.filter(erased_at=None)
    match message.group:
        case Message.Group.PLACED:
            people = people.placed()
        case Message.Group.UNPAID:
            people = people.owing()
        case Message.Group.WAITING:
            people = people.waiting()
        case Message.Group.FINALISTS:
            people = people.filter(pk__in=event.descriptor.finalists(event))
        case _:
            people = people.live()
    if message.language == event.language:
        return people.filter(Q(language=message.language) | Q(language=""))
    return people.filter(language=message.language) if message.language else people


def mark(message: Message) -> str:
    """What a preview showed. The group may change after it, as it may while the mail goes out."""
    return digest(message.group, message.language, message.subject, message.body)


@action(Role.ORGANISER)
def send(event: Event, actor: Actor, message: Message, site: str) -> Message:
    message.event = event
    actor.require_shown(mark(message), _("You changed it after the preview. Check it once more."))
    recent = event.messages.filter(at__gt=timezone.now() - SAME_AGAIN)
    if mark(message) in map(mark, recent):
        raise Refusal("sent-already", _("This very message was sent within the last hour."))
    if event.messages.count() >= MAX_MESSAGES:
        text = _("A tournament keeps %(limit)s messages at most. Remove an old one.")
        raise Refusal("too-many-messages", text % {"limit": MAX_MESSAGES})
    mail.require_set_up()
    message.author, message.recipients = actor.name, readers(message).exclude(email="").count()
    if not message.recipients:
        raise Refusal("nobody", _("Nobody in this group gave an email address."))
    message.save()
    mail.post(event, mail.Letter.MESSAGE, readers(message), message=message.pk, site=site)
    log(event, actor, "message.sent", count=message.recipients)
    return message


def unsent(event: Event, message_id: int) -> QuerySet[Job]:
    return mail.unfinished(event).filter(arguments__message=message_id)


@action(Role.ORGANISER, even_if_frozen=True)
def stop(event: Event, actor: Actor, message_id: int) -> None:
    stopped, _rows = unsent(event, message_id).delete()
    if stopped:
        log(event, actor, "message.stopped")


@action(Role.ORGANISER)
def remove(event: Event, actor: Actor, message_id: int) -> None:
    """Its text may name somebody who wants to be erased."""
    stop(event, actor, message_id)
    removed, _rows = event.messages.filter(pk=message_id).delete()
    if removed:
        log(event, actor, "message.removed")
