"""A Cūkas event and its settings."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import cast
from urllib.parse import urlencode

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Competition
from tournaments.formats.plan import MOST_PLAYERS

from ..kind import EventKind

MAX_MINUTES = 600


class Event(Competition):
    KIND = "event"

    class Scoring(models.TextChoices):
        ORDER = "order", _("By order of going out")
        LOSER = "loser", _("Loser only")
        CUSTOM = "custom", _("Custom")

    class Keeping(models.IntegerChoices):
        WEEK = 7, _("A week after the tournament")
        MONTH = 30, _("30 days after the tournament")
        QUARTER = 90, _("90 days after the tournament")
        YEAR = 365, _("A year after the tournament")

    starts_at = models.DateTimeField(_("start"))
    venue = models.CharField(_("venue"), max_length=120, default="Pastnieka māja")
    online_closes_at = models.DateTimeField(_("online and desk registration closes"))
    door_closes_at = models.DateTimeField(_("check-in closes"))
    capacity = models.PositiveSmallIntegerField(
        _("places"),
        default=MOST_PLAYERS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_PLAYERS)],
    )
    held_places = models.PositiveSmallIntegerField(_("places held back for the day"), default=0)
    has_waiting_list = models.BooleanField(_("keep a waiting list when full"), default=True)
    fee = models.DecimalField(
        _("fee"),
        max_digits=8,
        decimal_places=2,
        default=Decimal("2.00"),
        validators=[MinValueValidator(0)],
    )
    currency = models.CharField(_("currency"), max_length=3, default="LVL")
    stage_minutes = models.PositiveSmallIntegerField(
        _("minutes in a stage"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MINUTES)],
    )
    break_minutes = models.PositiveSmallIntegerField(
        _("minutes in a break"), default=15, validators=[MaxValueValidator(MAX_MINUTES)]
    )
    scoring = models.CharField(_("points"), max_length=10, choices=Scoring, default=Scoring.ORDER)
    # Points by place for each number of players: {"2": [0, 1], ..., "7": [...]}.
    custom_points = models.JSONField(_("points"), default=dict, blank=True)
    has_cup = models.BooleanField(_("consolation cup"), default=False)
    announcement = models.CharField(_("announcement"), max_length=200, blank=True)
    address = models.CharField(_("address"), max_length=200, blank=True)
    map_link = models.URLField(_("link to a map"), max_length=1000, blank=True)
    contact_name = models.CharField(_("contact person"), max_length=100, blank=True)
    contact_email = models.EmailField(_("email"), blank=True)
    contact_phone = models.CharField(_("phone"), max_length=30, blank=True)
    keeps_contacts_days = models.PositiveSmallIntegerField(
        _("erase emails and phone numbers"), choices=Keeping, null=True, blank=True
    )
    # Shared by the events that were made from one another with "Hold it again".
    series = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(held_places__lte=F("capacity")),
                name="held_places_exist",
                violation_error_message=_("More places are held back than there are in all."),
            ),
            models.CheckConstraint(
                condition=Q(online_closes_at__lte=F("starts_at"))
                & Q(door_closes_at__lte=F("starts_at")),
                name="deadlines_precede_the_start",
                violation_error_message=_("Registration and check-in must close by the start."),
            ),
        ]

    @property
    def descriptor(self) -> EventKind:
        return cast(EventKind, super().descriptor)

    @property
    def is_door_open(self) -> bool:
        return self.status == self.Status.COMING and timezone.now() < self.door_closes_at

    @property
    def is_registration_open(self) -> bool:
        return self.is_door_open and timezone.now() < self.online_closes_at

    @property
    def online_until(self) -> datetime:
        """The deadline as people say it: midnight is the last minute of the day before."""
        closes = min(self.online_closes_at, self.door_closes_at).astimezone(self.zone)
        return closes - timedelta(minutes=1) if closes.time() == time.min else closes

    @property
    def day(self) -> date:
        return self.starts_at.astimezone(self.zone).date()

    @property
    def appointment(self) -> str:
        """When and where to come, for telling whether that has changed. It begins with the day."""
        return f"{self.starts_at.astimezone(self.zone):%Y-%m-%d %H:%M} {self.place}"

    def has_moved_from(self, appointment: str) -> bool:
        """Giving a venue its first address moves nothing."""
        return self.appointment not in {appointment, f"{appointment}, {self.address}"}

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (self.venue, self.address)))

    @property
    def map_url(self) -> str:
        return self.map_link or (self.address and map_of(self.address))

    @property
    def contact(self) -> str:
        return ", ".join(filter(None, (self.contact_name, self.contact_email, self.contact_phone)))

    @property
    def contacts_erased_on(self) -> date | None:
        days = self.keeps_contacts_days
        return self.day + timedelta(days=days) if days else None

    @property
    def editions(self) -> "models.QuerySet[Event]":
        """Each time that it is held, this one included."""
        same = Q(series=self.series) if self.series else Q(pk=self.pk)
        return Event.objects.filter(same).order_by("starts_at", "pk")


def map_of(address: str) -> str:
    return f"https://www.openstreetmap.org/search?{urlencode({'query': address})}"
