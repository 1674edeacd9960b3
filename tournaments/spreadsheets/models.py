"""A file on its way in, the choices made for it, and what its import did."""

from django.db import models
from django.utils import timezone

from tournaments.core.models import Club, Competition, Scope, User, new_token


class OfAScope(models.Model):
    # One of the two is set.
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True


def of(scope: Scope) -> dict[str, Scope]:
    """The field that names a scope, for a query or a new row."""
    return {"club" if isinstance(scope, Club) else "competition": scope}


class Upload(OfAScope):
    """Kept from its preview to its import, in the database so that any web process finds it."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    choices = models.JSONField(default=dict)  # As `choices.py` writes them.
    # Set in place of the data by the import, so that pressing twice gives the same answer.
    outcome = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class ColumnChoice(models.Model):
    """What somebody said that a file's columns are. It holds for their club and their account."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    headings = models.CharField(max_length=40)  # The kind of import, and a digest of them.
    columns = models.JSONField()  # Pairs of a position and a term's key.

    def __str__(self) -> str:
        return self.headings


class Import(OfAScope):
    """An import that has not been undone."""

    at = models.DateTimeField(default=timezone.now)
    added = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()
    last_logged = models.BigIntegerField()  # What the log has after this may build on the import.
    made = (
        models.JSONField()
    )  # Its importer's own: the ids of new rows, and values that it changed.
    # Whether `made` has people's details, so that erasing any of them must take it away.
    has_details = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Import {self.pk}"
