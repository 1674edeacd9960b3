"""What referees note on a table. Only staff see it, and it changes no result."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.registration.models import Entry, Event

from .day import Table

MAX_NOTE = 500


class Note(models.Model):
    class Kind(models.TextChoices):
        RULING = "ruling", _("Ruling")
        WARNING = "warning", _("Warning")

    event = models.ForeignKey(Event, models.CASCADE, related_name="notes")
    # A note outlives a table whose stage is drawn again.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="notes")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="notes")
    players = models.JSONField(default=list, help_text="The entry ids of those at the table.")
    kind = models.CharField(max_length=10, choices=Kind)
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    author = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    # Its name in a phone's queue, by which its author can take it back.
    key = models.CharField(max_length=64, blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()
