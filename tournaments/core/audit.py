"""Writing the audit log, and erasing a person from it."""

from django.db import models
from django.dispatch import Signal

from .actions import Actor
from .models import AuditEntry, Competition

ERASED = "…"
FREE_TEXT = {"reason", "note", "before"}

# Sent with `person` inside an erasure, so that the apps above can erase what they hold.
erased = Signal()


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
    erased.send(type(person), person=person)


def merge(competition: Competition, double: models.Model, kept: models.Model) -> None:
    """Make what the log says of a double count as said of the person kept."""
    old, new = _reference(double), _reference(kept)
    for entry in competition.audit_entries.exclude(subjects={}):
        if names := [name for name, subject in entry.subjects.items() if subject == old]:
            entry.subjects |= dict.fromkeys(names, new)
            entry.save(update_fields=["subjects"])


def _reference(instance: models.Model) -> str:
    return f"{instance._meta.label_lower}:{instance.pk}"
