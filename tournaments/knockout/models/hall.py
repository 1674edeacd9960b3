"""The hall's tables by their numbers, which hold for every stage."""

from django.db import models
from django.utils.translation import gettext

from tournaments.core.models import Staff
from tournaments.registration.models import Entry, Event

MAX_TABLE_NAME = 60


class KeptTable(models.Model):
    """The table of a player who cannot move."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.number}


class TableRange(models.Model):
    first = models.PositiveSmallIntegerField()
    last = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True
        ordering = ["first", "-last", "pk"]

    def __str__(self) -> str:
        if self.first == self.last:
            return gettext("Table %(number)s") % {"number": self.first}
        return gettext("Tables %(first)s–%(last)s") % {"first": self.first, "last": self.last}

    def __contains__(self, number: int) -> bool:
        return self.first <= number <= self.last

    @property
    def span(self) -> str:
        """As it reads in every language."""
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


class TableName(TableRange):
    """A room's name, or one table's. A table may have both."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="table_names")
    name = models.CharField(max_length=MAX_TABLE_NAME)


class RefereeTables(TableRange):
    """They come first on that referee's phone. Every referee may still open every table."""

    staff = models.ForeignKey(Staff, models.CASCADE, related_name="+")
