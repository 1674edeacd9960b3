"""Writing the audit log, and erasing a person from it."""

from django.db import models

from .actions import Actor
from .models import AuditEntry, Competition

ERASED = "…"
FREE_TEXT = {"reason", "note", "before"}


def log(competition: Competition, actor: Actor, message: str, **facts: object) -> None:
    """Record what an actor did.

    `message` is marked with `gettext_noop` and has a `%(name)s` for each fact. Pass a person as
    the model instance, never inside a longer text, so that `erase` finds them.
    """
    AuditEntry.objects.create(
        competition=competition,
        actor=actor.name,
        message=message,
        facts={name: str(fact) for name, fact in facts.items()},
        subjects={
            name: _reference(fact) for name, fact in facts.items() if isinstance(fact, models.Model)
        },
    )


def erase(competition: Competition, person: models.Model) -> None:
    """Rename an anonymised person in the log, and drop the free text written about them."""
    reference = _reference(person)
    for entry in competition.audit_entries.exclude(subjects={}):
        if names := [name for name, subject in entry.subjects.items() if subject == reference]:
            entry.facts |= dict.fromkeys(FREE_TEXT & entry.facts.keys(), ERASED)
            entry.facts |= dict.fromkeys(names, str(person))
            entry.save(update_fields=["facts"])


def _reference(instance: models.Model) -> str:
    return f"{instance._meta.label_lower}:{instance.pk}"
