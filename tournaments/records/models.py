"""A recorded deal that belongs to a competition."""

from dataclasses import replace

from django.db import models
from django.urls import reverse

import games
from tournaments.core.models import Competition


class Record(models.Model):
    """The text as the referee gave it. Its verdict and its replay are derived."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="records")
    text = models.TextField()

    def __str__(self) -> str:
        return f"Record {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("records:replay", args=[self.competition.slug, self.pk])

    def rename(self, seat: int, name: str) -> None:
        """Erase a person: give the seat another name, and drop the notes that may mention them."""
        record = games.read(self.text)
        players = (*record.players[: seat - 1], name, *record.players[seat:])
        self.text = str(replace(record, players=players, notes=()))
        self.save(update_fields=["text"])
