"""Who wants to hear when the tournament is held again, and inviting them."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.models import Job, Role

from ..models import Entry, Event, Invitee
from . import mail


def of_series(event: Event) -> QuerySet[Invitee]:
    return Invitee.objects.filter(entry__event__in=event.editions).select_related("entry__event")


def due(event: Event) -> list[Invitee]:
    """One for each address of the earlier editions that has neither entered nor been invited."""
    earlier = list(of_series(event).filter(entry__event__pk__lt=event.pk).order_by("pk"))
    unsent = {number for job in _unsent(event) for number in mail.numbers_in(job)}
    done = [
        each.email for each in earlier if each.last_invited_to_id == event.pk or each.pk in unsent
    ]
    known = {email.lower() for email in (*done, *event.entries.values_list("email", flat=True))}
    newest = {invitee.email.lower(): invitee for invitee in earlier}
    return [invitee for email, invitee in newest.items() if email not in known]


def has_sent(event: Event) -> bool:
    return _unsent(event).exists() or Invitee.objects.filter(last_invited_to=event).exists()


def still_due(event: Event, invitee_id: int) -> Invitee | None:
    invitee = of_series(event).filter(pk=invitee_id).exclude(last_invited_to=event).first()
    has_entered = invitee and event.entries.filter(email__iexact=invitee.email).exists()
    return None if has_entered else invitee


@step
def note_wish(event: Event, entry: Entry, wants: bool | None) -> None:
    """None leaves the wish as it is. A new address takes the old one's place."""
    own = Invitee.objects.filter(entry=entry)
    if wants is False:
        forget(event, *own.values_list("email", flat=True))
    elif entry.email and not own.update(email=entry.email) and wants:
        Invitee.objects.create(entry=entry, email=entry.email)


@step
def forget(event: Event, *emails: str) -> None:
    """A no holds for every year in which the address said yes."""
    for email in emails:
        of_series(event).filter(email__iexact=email).delete()


@action(Role.ORGANISER, even_if_frozen=True)
def forget_declined(event: Event, actor: Actor, emails: set[str]) -> None:
    """They said no at another site, which does not have the other years."""
    forget(event, *emails)


@action(even_if_frozen=True)
def opt_out(event: Event, actor: Actor, token: str) -> None:
    if invitee := of_series(event).filter(token=token).first():
        forget(event, invitee.email)
        log(event, actor, "invitations.declined", name=invitee.entry)


@action(Role.ORGANISER)
def send(event: Event, actor: Actor, site: str) -> None:
    mail.require_set_up()
    if not event.is_registration_open:
        raise Refusal("closed", _("Registration is not open, so nobody can be invited."))
    if not (invitees := [each.pk for each in due(event)]):
        raise Refusal("nobody", _("Nobody is waiting for an invitation."))
    mail.enqueue(event, invitees, None, letter=mail.Letter.INVITATION, site=site)
    log(event, actor, "invitations.sent", count=len(invitees))


def _unsent(event: Event) -> QuerySet[Job]:
    return mail.unfinished(event).filter(arguments__letter=mail.Letter.INVITATION)
