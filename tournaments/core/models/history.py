"""What has been done: the log, and the requests that have taken effect."""

from django.apps import apps
from django.db import models
from django.utils import timezone
from django.utils.text import capfirst
from django_stubs_ext import StrOrPromise

from .clubs import Club
from .competitions import Competition

# The sentence for each code of the log. Every app adds its own in `wording.py`.
# One under "code/format" is for an entry that has that fact `format`, such as the final's.
LOG_WORDING: dict[str, StrOrPromise] = {}


class AuditEntry(models.Model):
    # One of the two is set.
    competition = models.ForeignKey(
        Competition, models.CASCADE, null=True, related_name="audit_entries"
    )
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="audit_entries")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=150, blank=True)
    # The code and its facts are worded when they are read, in the reader's language.
    code = models.TextField()
    facts = models.JSONField(default=dict)
    # Which object each fact names, so that a person can be erased from the log.
    subjects = models.JSONField(default=dict)
    # For each field that changed: "app.model.field", the old value and the new.
    changes = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        special = LOG_WORDING.get(f"{self.code}/{self.facts.get('format')}")
        return str(special or LOG_WORDING[self.code]) % dict(self.facts)

    @property
    def differences(self) -> list[str]:
        """Each change in words: `Places: 48 → 60`."""
        worded = []
        for path, *values in self.changes:
            model, _, name = path.rpartition(".")
            field = apps.get_model(model)._meta.get_field(name)
            labels = {str(value): label for value, label in field.flatchoices}
            old, new = (labels.get(value, value) or "–" for value in values)
            worded.append(f"{capfirst(field.verbose_name)}: {old} → {new}")
        return worded


class RetryKey(models.Model):
    """A request that has taken effect, with the answer that a retry of it gets."""

    # None for a change to a club, or to the site's accounts.
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=64)
    answer = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("competition", "key", name="a_key_works_once")]

    def __str__(self) -> str:
        return self.key

    @classmethod
    def keep(cls, competition: Competition | None, key: str, result: object) -> None:
        answer = {"value": result}
        if isinstance(result, models.Model):
            answer = {"model": result._meta.label, "pk": result.pk}
        cls.objects.create(competition=competition, key=key, answer=answer)

    @property
    def result(self) -> object:
        if "model" in self.answer:
            return apps.get_model(self.answer["model"])._default_manager.get(pk=self.answer["pk"])
        return self.answer["value"]
