"""A recorded deal that belongs to a competition."""

from django.db import models

from tournaments.core.models import Competition


class Record(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="records")
    text = models.TextField()

    def __str__(self) -> str:
        return f"Record {self.pk}"
