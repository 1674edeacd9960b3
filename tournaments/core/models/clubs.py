"""A club: what owns seasons and events, and outlasts them."""

from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from .competitions import Competition

# The names of a club's addresses, which the app that has its pages gives in its `kind.py`.
CLUB_PAGES: dict[str, str] = {}


def slug_field() -> "models.SlugField[str, str]":
    return models.SlugField(
        _("short name for the address"),
        unique=True,
        validators=[RegexValidator(r"^new$", _("This name is reserved."), inverse_match=True)],
    )


class Club(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=120)
    slug = slug_field()
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64)
    text = models.TextField(_("About the club"), blank=True)
    # Here, so that heading a page costs no query. Empty if there is no logo.
    logo_digest = models.CharField(max_length=16, blank=True)
    has_ratings = models.BooleanField(_("Show ratings"), default=True)
    # False while it only holds one competition, and nobody has set it up. No page names it then.
    is_shown = models.BooleanField(default=False)
    # False for one that grew from a competition, which whoever organises all of it also runs.
    is_founded = models.BooleanField(default=False)
    # A club that has been joined to another keeps its address, which leads to that one.
    joined_to = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    revision = models.BigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(CLUB_PAGES["public"], args=[self.slug])

    def workplace(self, role: str) -> str:
        return reverse(CLUB_PAGES["workplace"], args=[self.slug])

    def counted(self) -> "models.QuerySet[Competition]":
        """Those that make its history. Ours: rehearsals do only if it has nothing else."""
        listed = self.competitions.filter(is_listed=True)
        real = listed.filter(is_rehearsal=False)
        return real if real.exists() else listed

    @property
    def staff_url(self) -> str:
        return reverse(CLUB_PAGES["staff"], args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
