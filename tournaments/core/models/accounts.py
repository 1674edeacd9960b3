"""Who may do what: accounts for the site, and staff for a competition or a club."""

from datetime import timedelta
from typing import cast

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .clubs import Club
from .competitions import Competition, Desk, Role, Scope, new_token


class User(AbstractUser):
    """The site's owner, or someone whom the owner lets create competitions."""

    is_owner = models.BooleanField(default=False)


class AccountLink(models.Model):
    """A link that works once: it makes an account or, given a user, signs that user in."""

    LIFETIME = timedelta(days=7)

    token = models.CharField(max_length=32, unique=True, default=new_token)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True)
    name = models.CharField(_("name"), max_length=80, blank=True)
    makes_owner = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("core:welcome", args=[self.token])

    @classmethod
    def usable(cls) -> models.QuerySet["AccountLink"]:
        return cls.objects.filter(created_at__gt=timezone.now() - cls.LIFETIME)


class Staff(models.Model):
    """One person's role in a competition or a whole club, held by an account or by a link.

    The link keeps working until it is revoked, so a phone that lost its cookies gets back in.
    """

    competition = models.ForeignKey(Competition, models.CASCADE, null=True, related_name="staff")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="staff")
    name = models.CharField(_("name"), max_length=150)
    role = models.CharField(_("role"), max_length=10, choices=Role)
    desk = models.ForeignKey(Desk, models.CASCADE, null=True, blank=True, verbose_name=_("desk"))
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(role=Role.DESK, desk__isnull=False)
                | (~Q(role=Role.DESK) & Q(desk__isnull=True)),
                name="only_desk_staff_have_a_desk",
            ),
            models.CheckConstraint(
                condition=Q(competition__isnull=False, club=None)
                | Q(competition=None, club__isnull=False, role=Role.ORGANISER),
                name="only_organisers_have_a_whole_club",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("core:join", args=[self.token])

    @property
    def scope(self) -> Scope:
        return cast(Scope, self.competition or self.club)
