"""What has been done: the audit log, and the requests that have taken effect."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from .competitions import Competition


class AuditEntry(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="audit_entries")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=150, blank=True)
    # The English wording and its facts stay apart, so each reader gets their own language.
    message = models.TextField()
    facts = models.JSONField(default=dict)
    # Which object each fact names, so that a person can be erased from the log.
    subjects = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return gettext(self.message) % dict(self.facts)


class RetryKey(models.Model):
    """A request that has taken effect, with the answer that a retry of it gets."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    answer = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("competition", "key", name="a_key_works_once")]

    def __str__(self) -> str:
        return self.key
