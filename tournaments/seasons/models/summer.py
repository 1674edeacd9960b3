"""A summer tournament: one timba of game after game, against a clock."""

from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules import SheetRules

from .club import GameKind, Timba

USUAL_BUDGET = timedelta(hours=9)  # As in 2004.


class Programme(models.Model):
    """Its durations are playing time, which stops for meals."""

    timba = models.OneToOneField(Timba, models.CASCADE, related_name="programme")
    budget = models.DurationField(_("Playing time"), default=USUAL_BUDGET)
    # None lets games begin until the budget is spent.
    last_start = models.DurationField(_("Last moment to begin a game"), null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Programme of {self.timba}"


class Pause(models.Model):
    programme = models.ForeignKey(Programme, models.CASCADE, related_name="pauses")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["began_at", "pk"]

    def __str__(self) -> str:
        return f"Pause {self.pk}"


class PlannedGame(models.Model):
    """It is still to come while its timba has no game of its number."""

    programme = models.ForeignKey(Programme, models.CASCADE, related_name="planned")
    number = models.PositiveSmallIntegerField()
    kind = models.ForeignKey(GameKind, models.RESTRICT, related_name="+")
    scale = models.CharField(max_length=120, blank=True)
    settings = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return _("%(kind)s, game %(number)s") % {"kind": self.kind, "number": self.number}

    @property
    def rules(self) -> SheetRules:
        return self.kind.rules.set_to(self.settings)
