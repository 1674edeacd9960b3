"""A club's logo, and what is kept so that its history is quick to show."""

from django.db import models

from tournaments.core.models import Club, Competition
from tournaments.publicity.models import Pixels


class Logo(Pixels):
    club = models.OneToOneField(Club, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.digest


class Summary(models.Model):
    """Derived from a competition's results, and used only while its stamp still holds.

    It has ids and no names, so erasure passes it by. Backups leave it out.
    """

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    stamp = models.CharField(max_length=16)
    figures = models.JSONField()  # See `state.summaries`.
    # The club's ratings after this season. Their stamp covers all earlier seasons too.
    ratings_stamp = models.CharField(max_length=16, blank=True)
    ratings = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.stamp
