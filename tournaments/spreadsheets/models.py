"""A file on its way in."""

from django.db import models

from tournaments.core.models import Competition, new_token


class Upload(models.Model):
    """Kept from its preview to its import, in the database so that any web process finds it."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    # Set in place of the data by the import, so that pressing twice gives the same answer.
    outcome = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name
