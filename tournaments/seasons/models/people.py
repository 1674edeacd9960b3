"""The people of a club, who outlast its seasons."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Club
from tournaments.core.names import alphabetical


class Named(models.Model):
    """As text, this is what the public may see. So a page shows `full_name` only on purpose."""

    name = models.CharField(_("name"), max_length=100)
    # 2 for the second person of this name, and so on.
    namesake = models.PositiveSmallIntegerField(default=1)
    # Empty for somebody who is shown by name. No two people of a club have the same.
    initials = models.CharField(max_length=30, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.initials or self.full_name

    @property
    def full_name(self) -> str:
        return f"{self.name} #{self.namesake}" if self.namesake > 1 else self.name

    @property
    def alphabet(self) -> tuple[str, str]:
        return alphabetical(self.full_name)


class Person(Named):
    club = models.ForeignKey(Club, models.CASCADE, related_name="people")
    is_erased = models.BooleanField(default=False)
    former_ids = models.JSONField(default=list)  # Of their duplicates, whose addresses lead here.

    class Meta:
        constraints = [
            models.UniqueConstraint("club", "name", "namesake", name="a_clubs_namesakes_differ")
        ]

    def get_absolute_url(self) -> str:
        return reverse("clubs:career", args=[self.club.slug, self.pk])


class PastTitle(models.Model):
    """A year of which only the champion is known."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="past_titles")
    year = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=120, blank=True)  # Of what was won.

    class Meta:
        ordering = ["year", "pk"]

    def __str__(self) -> str:
        return f"{self.name} {self.year}".strip()


class Merger(models.Model):
    """What a merge gave to a person, so that it can be undone."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="mergers")
    name = models.CharField(max_length=100)  # Of the duplicate.
    had_initials = models.BooleanField(default=False)
    was_first = models.BooleanField(default=False)  # Of two namesakes.
    former_ids = models.JSONField(default=list)
    # The duplicate, if only one season was merged and they go on in others.
    double = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    # For each season, the fields of `services.merging.Moved`.
    seasons = models.JSONField(default=list)
    past_titles = models.JSONField(default=list)  # Their ids.
    earlier = models.JSONField(default=list)  # The ids of the duplicate's own mergers.
    mentions = models.JSONField(default=list)  # In the club's log.

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
