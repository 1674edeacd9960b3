"""Work that an action leaves for the background."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .competitions import Competition


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    competition = models.ForeignKey(
        Competition, models.CASCADE, null=True, blank=True, related_name="jobs"
    )
    task = models.CharField(max_length=60)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    # A worker claims a job by pushing this forward, so a dead worker's job falls due again.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    percent = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"])]

    def __str__(self) -> str:
        return self.task
