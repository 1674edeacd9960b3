"""Sending mail to players, each in their own language."""

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone, translation

from tournaments.core.models import Job
from tournaments.core.names import tidy
from tournaments.core.outbox import task

from .models import Entry, Event
from .services import mail
from .services.mail import Letter


@task(mail.SEND)
def send(job: Job) -> None:
    """Written as it is sent, so a letter that was held up never tells an old story."""
    event = Event.objects.get(jobs=job)
    entry = event.entries.get(number=job.arguments["number"])
    letter = Letter(job.arguments["letter"])
    if not (entry.email and _still_applies(letter, entry)):
        return
    site = settings.SITE_URL or entry.origin
    context = {"event": event, "entry": entry, "link": site and site + entry.get_absolute_url()}
    with translation.override(entry.language or event.language), timezone.override(event.zone):
        text = render_to_string(f"registration/mail/{letter}.txt", context)
    subject, _, body = text.strip().partition("\n")
    send_mail(tidy(subject), body.strip() + "\n", None, [entry.email])


@task(mail.REMIND)
@transaction.atomic
def remind(job: Job) -> None:
    event = Event.objects.get(jobs=job)
    mail.post(event, Letter.REMINDER, event.entries.placed())


def _still_applies(letter: Letter, entry: Entry) -> bool:
    is_off = entry.event.status == Event.Status.CANCELLED
    if letter == Letter.CANCELLATION:
        return is_off
    if letter in {Letter.PROMOTION, Letter.REMINDER}:
        return entry.has_place and entry.event.is_door_open
    return entry.is_live and not is_off
