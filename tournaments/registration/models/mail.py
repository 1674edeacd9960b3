"""What players have been told, and who wants to hear of the next tournament."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import new_token

from .entries import Entry
from .events import Event


class LastMail(models.Model):
    """What a player knows. It is apart from the entry, which services write at the same time."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="last_mail")
    status = models.CharField(max_length=12, blank=True, help_text="A `letters.Status`.")
    appointment = models.TextField(blank=True, help_text="As `Event` words it.")
    # While one worker writes to the player, no other does.
    busy_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.status


class Message(models.Model):
    class Group(models.TextChoices):
        EVERYBODY = "everybody", _("Everybody")
        PLACED = "placed", _("Those who have a place")
        UNPAID = "unpaid", _("Those who have not paid")
        WAITING = "waiting", _("The waiting list")
        FINALISTS = "finalists", _("The finalists")

    event = models.ForeignKey(Event, models.CASCADE, related_name="messages")
    group = models.CharField(max_length=10, choices=Group)
    language = models.CharField(
        max_length=2, choices=settings.LANGUAGES, blank=True, help_text="Only its readers get it."
    )
    subject = models.CharField(max_length=150)
    body = models.TextField()
    author = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)
    recipients = models.PositiveIntegerField(default=0)
    sent = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.subject


class Invitee(models.Model):
    """A player who ticked the box. The address is kept here, so it outlives the entry's own."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="invitee")
    email = models.EmailField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    last_invited_to = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.entry)

    def get_absolute_url(self) -> str:
        """The way out."""
        return reverse("registration:no-invitations", args=[self.entry.event.slug, self.token])
