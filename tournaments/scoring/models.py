"""A table's sheet, and the deals on it."""

from django.db import models

from tournaments.core.models import Competition


class Sheet(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="sheets")

    def __str__(self) -> str:
        return f"Sheet {self.pk}"
