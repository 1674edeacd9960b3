"""A competition: what an event and a season have in common."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from .clubs import Club, slug_field

if TYPE_CHECKING:
    from ..kinds import Kind

KINDS: "dict[str, Kind]" = {}


def new_token() -> str:
    """128 random bits, fit for an address."""
    return secrets.token_urlsafe(16)


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser")
    REFEREE = "referee", _("Referee")
    DESK = "desk", _("Desk")
    SCORER = "scorer", _("Scorer")


@dataclass(frozen=True)
class Revisions:
    """When a competition last changed. Every change takes a number above all earlier ones."""

    general: int  # The last change that may show anywhere.
    tables: Mapping[str, int]  # The later ones that kept to one table, by the table's sheet id.

    def of(self, sheet_ids: Iterable[int] | None) -> int:
        """The last change that shows on a page which reads these tables or, with None, all."""
        if sheet_ids is None:
            return self._latest
        return max([self.general, *(self.tables.get(str(each), 0) for each in sheet_ids)])

    @cached_property
    def _latest(self) -> int:
        return max(self.tables.values(), default=self.general)


class Competition(models.Model):
    class Status(models.TextChoices):
        COMING = "coming", pgettext_lazy("of a competition", "Coming")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    club = models.ForeignKey(Club, models.PROTECT, related_name="competitions", editable=False)
    kind = models.CharField(max_length=10, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=120)
    slug = slug_field()
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64)
    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.COMING)
    is_rehearsal = models.BooleanField(_("this is a rehearsal"), default=False)
    # An unlisted one opens for those who have its address, and is in no list and no history.
    is_listed = models.BooleanField(_("listed"), default=True)
    # The same in every copy of it, whatever its id and its slug are there.
    identity = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # Set while another site is the one that may change it: the moment that this copy shows.
    frozen_at = models.DateTimeField(null=True, blank=True, editable=False)
    run_at = models.CharField(max_length=120, blank=True, editable=False)  # That site, in words.
    # See `Revisions`.
    revision = models.BigIntegerField(default=0, editable=False)
    table_revisions = models.JSONField(default=dict, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(self.descriptor.public_page, args=[self.slug])

    def workplace(self, role: str) -> str:
        """The address at which someone with this role starts."""
        pages = self.descriptor.workplaces
        return reverse(pages.get(Role(role), self.descriptor.public_page), args=[self.slug])

    @property
    def staff_url(self) -> str:
        return reverse("core:staff", args=[self.slug])

    @property
    def descriptor(self) -> "Kind":
        return KINDS[self.kind]

    def specific(self) -> "Competition":
        """This competition as an instance of its kind's own model."""
        model = self.descriptor.model
        return self if isinstance(self, model) else model._default_manager.get(pk=self.pk)

    @property
    def why_frozen(self) -> str:
        if not self.frozen_at:
            return ""
        message = gettext("%(name)s is being run elsewhere: %(place)s. Here it can only be read.")
        if not self.run_at:
            message = gettext(
                "%(name)s is being run on another computer. Here it can only be read."
            )
        return message % {"name": self, "place": self.run_at}

    @property
    def revisions(self) -> Revisions:
        return Revisions(self.revision, self.table_revisions)

    @property
    def version(self) -> str:
        """The latest revision of anything in it, as pages and the API give it."""
        return str(self.revisions.of(None))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


# What an action changes, and what staff and a log belong to.
Scope = Competition | Club


class Desk(models.Model):
    """A restaurant that takes entries and fees, with staff of its own."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="desks")
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=80)
    address = models.CharField(_("address"), max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("competition", "name", name="one_desk_of_a_name")]

    def __str__(self) -> str:
        return self.name
