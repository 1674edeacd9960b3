"""Who wants to hear when the tournament is held again, and inviting them."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.models import Role

from ..models import Entry, Event, Invitee
from . import mail


def of_series(event: Event) -> QuerySet[Invitee]:
    return Invitee.objects.filter(entry__event__in=event.editions).select_related("entry__event")


def due(event: Event) -> list[Invitee]:
    """One for each address, but for those that have entered this time already."""
    entered = {email.lower() for email in event.entries.values_list("email", flat=True)}
    earlier = of_series(event).exclude(entry__event=event).order_by("pk")
    newest = {invitee.email.lower(): invitee for invitee in earlier}
    return [invitee for email, invitee in newest.items() if email not in entered]


def still_due(event: Event, invitee_id: int) -> Invitee | None:
    invitee = of_series(event).filter(pk=invitee_id).first()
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


@action()
def opt_out(event: Event, actor: Actor, token: str) -> None:
    if invitee := Invitee.objects.filter(entry__event=event, token=token).first():
        forget(event, invitee.email)
        log(event, actor, "invitations.declined", name=invitee.entry)


@action(Role.ORGANISER)
def send(event: Event, actor: Actor, site: str) -> None:
    if event.invited_at:
        raise Refusal("invited", _("The invitations have been sent already."))
    if not mail.is_set_up():
        raise Refusal("no-mail", _("This site sends no mail."))
    if not event.is_registration_open:
        raise Refusal("closed", _("Registration is not open, so nobody can be invited."))
    if not (invitees := due(event)):
        raise Refusal("nobody", _("Nobody is waiting for an invitation."))
    event.invited_at = timezone.now()
    event.save(update_fields=["invited_at"])
    mail.enqueue(event, [each.pk for each in invitees], letter=mail.Letter.INVITATION, site=site)
    log(event, actor, "invitations.sent", count=len(invitees))
