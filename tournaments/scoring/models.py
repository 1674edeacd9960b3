"""A table's sheet, and the deals on it."""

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


class Deal(models.Model):
    """One result that was entered, for a deal or for a penalty in it. It is voided, not deleted."""

    class State(models.TextChoices):
        COUNTS = "counts"
        DISPUTED = "disputed"  # It differs from the one that counts, or came out of turn.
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
    entered_by = models.CharField(max_length=150, blank=True)
    entered_at = models.DateTimeField(default=timezone.now)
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
