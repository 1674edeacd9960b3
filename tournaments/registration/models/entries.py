"""An event's entrants. Registered, paid and checked in are separate facts."""

import re
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.db.models import F, Q, Sum
from django.db.models.functions import Round
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.core.models import Desk, new_token
from tournaments.core.names import alphabetical, name_key

from .events import Event


class EntryQuerySet(models.QuerySet["Entry"]):
    def listed(self) -> "EntryQuerySet":
        """All but the second entries of people who have been merged."""
        return self.exclude(state=Entry.State.MERGED)

    def live(self) -> "EntryQuerySet":
        """Those who have a place or wait for one."""
        return self.filter(state__in=[Entry.State.REGISTERED, Entry.State.WAITING])

    def placed(self) -> "EntryQuerySet":
        return self.filter(state=Entry.State.REGISTERED)

    def present(self) -> "EntryQuerySet":
        """Those whom the draw takes."""
        return self.placed().exclude(checked_in_at=None)

    def waiting(self) -> "EntryQuerySet":
        return self.filter(state=Entry.State.WAITING).order_by("registered_at", "number")

    def owing(self) -> "EntryQuerySet":
        lines = Sum(F("payments__amount") + F("payments__waived"), default=Decimal(0))
        # Rounded, because SQLite adds decimals as floating-point numbers.
        return self.placed().alias(credit=Round(lines, 2)).filter(credit__lt=F("event__fee"))

    def search(self, query: str) -> "EntryQuerySet":
        """By any parts of the name, with or without accents, or by a number that it has had.

        A scanner types a ticket's whole address, which may be that of another site.
        """
        if number := re.fullmatch(r"(?:#?|\S*/door/\?q=)([0-9]{1,9})", query.strip()):
            merged = Entry.objects.filter(number=number[1], state=Entry.State.MERGED)
            return self.filter(Q(number=number[1]) | Q(pk__in=merged.values("merged_into")))
        return self.filter(*(Q(name_key__contains=word) for word in name_key(query).split()))

    def with_ledger(self) -> "EntryQuerySet":
        """Fetch what `cash`, `owed` and `is_paid` need, for a whole list at once."""
        return self.select_related("desk").prefetch_related("payments")


class Entry(models.Model):
    class State(models.TextChoices):
        REGISTERED = "registered", pgettext_lazy("of an entry", "Registered")
        WAITING = "waiting", _("On the waiting list")
        CANCELLED = "cancelled", pgettext_lazy("of an entry", "Cancelled")
        RELEASED = "released", _("Did not come")
        MERGED = "merged", _("Merged")

    class Channel(models.TextChoices):
        ONLINE = "online", _("Online")
        DESK = "desk", _("Desk")
        DOOR = "door", _("At the door")
        ORGANISER = "organiser", _("Organiser")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    name = models.CharField(_("name"), max_length=100)
    name_key = models.TextField(blank=True)
    has_namesake = models.BooleanField(default=False)
    email = models.EmailField(_("email"), blank=True)
    phone = models.CharField(_("phone"), max_length=30, blank=True)
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES, blank=True)
    # The site's address as the form saw it, for links in mail when none is configured.
    origin = models.TextField(blank=True)
    channel = models.CharField(max_length=10, choices=Channel, default=Channel.ORGANISER)
    desk = models.ForeignKey(Desk, models.RESTRICT, null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.REGISTERED)
    merged_into = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, related_name="doubles"
    )
    token = models.CharField(max_length=32, unique=True, default=new_token)
    registered_at = models.DateTimeField(default=timezone.now)
    # On the waiting list, this says that the person is at the door and hopes for a place.
    checked_in_at = models.DateTimeField(null=True, blank=True)
    # What the check-in changed the state from, if it did, so that Undo changes it back.
    state_on_arrival = models.CharField(max_length=10, choices=State, blank=True)
    erased_at = models.DateTimeField(null=True, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("event", "number", name="one_entry_of_a_number"),
            models.CheckConstraint(
                condition=Q(state="merged", merged_into__isnull=False)
                | (~Q(state="merged") & Q(merged_into__isnull=True)),
                name="a_merged_entry_has_an_heir",
            ),
        ]
        indexes = [models.Index(fields=["event", "name_key"])]

    def __str__(self) -> str:
        return f"{self.name} #{self.number}" if self.has_namesake else self.name

    def get_absolute_url(self) -> str:
        """The player's private link."""
        return reverse(self.event.descriptor.ticket_page, args=[self.event.slug, self.token])

    @property
    def sort_key(self) -> tuple[str, str]:
        return alphabetical(self.name)

    @property
    def has_place(self) -> bool:
        return self.state == self.State.REGISTERED

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def is_live(self) -> bool:
        return self.has_place or self.is_waiting

    @property
    def mark(self) -> str:
        """Its state and its arrival, for a button that ends either to say which it showed."""
        return (
            f"{self.state} {self.checked_in_at.timestamp() if self.checked_in_at else ''}".strip()
        )

    @property
    def is_seated(self) -> bool:
        return self.pk in self.event.descriptor.seated(self.event)

    @property
    def is_disqualified(self) -> bool:
        return self.pk in self.event.descriptor.disqualified(self.event)

    @property
    def source(self) -> str:
        return str(self.desk or self.get_channel_display())

    @property
    def cash(self) -> Decimal:
        """What the player has paid, less what was given back."""
        return sum((line.amount for line in self.payments.all()), Decimal(0))

    @property
    def waived(self) -> Decimal:
        return sum((line.waived for line in self.payments.all()), Decimal(0))

    @property
    def owed(self) -> Decimal:
        return max(self.event.fee - self.cash - self.waived, Decimal(0))

    @property
    def overpaid(self) -> Decimal:
        return min(max(self.cash + self.waived - self.event.fee, Decimal(0)), self.cash)

    @property
    def is_paid(self) -> bool:
        return not self.owed


class Release(models.Model):
    """Who lost a place and who got one when check-in closed, so that it can be undone."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="releases")
    released = models.JSONField(help_text="Entry ids.")
    admitted = models.JSONField(help_text="Entry ids.")
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Release at {self.at}"
