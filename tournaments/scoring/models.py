"""A table's sheet, the deals on it, and those that found no place on one."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Competition
from tournaments.records.models import Record


class Sheet(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="sheets")

    def __str__(self) -> str:
        return f"Sheet {self.pk}"


class Entered(models.Model):
    """Who sent a result, and when."""

    entered_by = models.CharField(max_length=150, blank=True)
    # When Save was tapped, which is long before it arrives if the phone was off line.
    played_at = models.DateTimeField(default=timezone.now)
    # The phone's name for it, by which the phone changes it and says what follows it.
    key = models.CharField(max_length=64, blank=True)
    # The code of the refusal that kept it from counting when it arrived.
    obstacle = models.CharField(max_length=30, blank=True)

    class Meta:
        abstract = True


class Deal(Entered):
    """One result that was entered, for a deal or for a penalty in it. It is voided, not deleted."""

    class State(models.TextChoices):
        COUNTS = "counts"
        DISPUTED = "disputed"  # It counts only if a person says so.
        ILLEGAL = "illegal"  # A record that breaks a rule, kept as evidence.
        REMOVED = "removed"  # Can be put back.
        VOID = "void"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    # 0 for the deal itself, and from 1 for the penalties that were called in it.
    penalty = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.COUNTS)
    result = models.JSONField(_("result"))  # Each kind of competition's `pad.py` gives its keys.
    record = models.ForeignKey(Record, models.SET_NULL, null=True, blank=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)
    # Of a disputed one: the disputed one that the same phone entered just before it.
    waits_for = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # The id by which version 1.0.0 addressed a season's deal or renunci.
    released_id = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number", "penalty", "pk"]
        constraints = [
            models.UniqueConstraint(
                "sheet", "number", "penalty", condition=Q(state="counts"), name="one_result_counts"
            )
        ]

    def __str__(self) -> str:
        return gettext("Deal %(number)s") % {"number": self.number}

    @property
    def place(self) -> tuple[int, int]:
        """Where it stands on its sheet."""
        return self.number, self.penalty

    @property
    def turn(self) -> tuple[int, bool, int]:
        """What orders a sheet as it was played: a deal's penalties come before its result."""
        return self.number, not self.penalty, self.penalty

    @property
    def mark(self) -> str:
        """How a pad's page names it."""
        return f"#{self.pk}"


class UnplacedDeal(Entered):
    """What a phone sent for a table that is gone, or that does not fit the table's players."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="unplaced_deals")
    table_id = models.BigIntegerField()
    # The form as it was sent. It holds ids and counts, and so no names to erase.
    fields = models.JSONField()
    after = models.CharField(max_length=64, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Unplaced deal {self.pk}"
