"""A Cūkas event and its entrants."""

from decimal import Decimal

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Competition, Desk, new_token


class Event(Competition):
    class Scoring(models.TextChoices):
        ORDER = "order", _("By order of going out")
        LOSER = "loser", _("Loser only")
        CUSTOM = "custom", _("Custom")

    starts_at = models.DateTimeField(_("start"))
    venue = models.CharField(_("venue"), max_length=120, default="Pastnieka māja")
    online_closes_at = models.DateTimeField(_("online and desk registration closes"))
    door_closes_at = models.DateTimeField(_("check-in closes"))
    capacity = models.PositiveSmallIntegerField(_("places"), default=2000)
    fee = models.DecimalField(_("fee"), max_digits=8, decimal_places=2, default=Decimal("2.00"))
    currency = models.CharField(_("currency"), max_length=3, default="LVL")
    stage_minutes = models.PositiveSmallIntegerField(_("minutes in a stage"), default=30)
    break_minutes = models.PositiveSmallIntegerField(_("minutes in a break"), default=15)
    scoring = models.CharField(_("points"), max_length=10, choices=Scoring, default=Scoring.ORDER)
    # Points by place for each number of players: {"2": [0, 1], ..., "7": [...]}.
    custom_points = models.JSONField(default=dict, blank=True)
    announcement = models.CharField(_("announcement"), max_length=200, blank=True)


class Entry(models.Model):
    class State(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        WAITING = "waiting", _("On the waiting list")
        CANCELLED = "cancelled", _("Cancelled")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    name = models.CharField(_("name"), max_length=100)
    has_namesake = models.BooleanField(default=False)
    email = models.EmailField(_("email"), blank=True)
    phone = models.CharField(_("phone"), max_length=30, blank=True)
    desk = models.ForeignKey(Desk, models.RESTRICT, null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.REGISTERED)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    registered_at = models.DateTimeField(default=timezone.now)
    checked_in_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("event", "number", name="one_entry_of_a_number")]

    def __str__(self) -> str:
        return f"{self.name} #{self.number}" if self.has_namesake else self.name
