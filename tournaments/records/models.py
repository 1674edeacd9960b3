"""A recorded deal that belongs to a competition."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import models
from django.urls import reverse

import games
from tournaments.core.models import Competition


class Record(models.Model):
    """The text as the referee gave it. Its verdict and its replay are derived."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="records")
    text = models.TextField()
    people = models.JSONField(default=list, help_text="The id of the person in each seat.")

    def __str__(self) -> str:
        return f"Record {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("records:replay", args=[self.competition.slug, self.pk])


def rename(
    records: models.QuerySet[Record], names: Mapping[int, models.Model], *, erases: bool = False
) -> None:
    """Put other people in these people's seats. Erasing drops the notes, which may mention them.

    Given a person for their own id, it writes the name that they have now.
    """
    for record in records:
        if names.keys().isdisjoint(record.people):
            continue
        read = games.read(record.text)
        seats = zip(record.people, read.players, strict=True)
        players = tuple(str(names.get(person, name)) for person, name in seats)
        record.text = str(replace(read, players=players, notes=() if erases else read.notes))
        record.people = [names[each].pk if each in names else each for each in record.people]
        record.save()
