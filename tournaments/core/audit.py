"""Writing the log, and erasing a person from it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.dispatch import Signal

from .actions import Actor, step
from .models import LOG_WORDING, AuditEntry, Scope

ERASED = "…"
FREE_TEXT = {"reason", "note", "before"}
# The log says that these changed, but holds no contact details.
PRIVATE_FIELDS = {"email", "phone", "contact_name", "contact_email", "contact_phone"}

# Sent with `scope` when details of people are erased, for whatever else keeps a copy of them.
erased = Signal()

Mention = tuple[int, list[str]]  # An entry's id, and those of its facts that name somebody.


class Change(NamedTuple):
    field: str  # As "app.model.field".
    old: object
    new: object


def assign(instance: models.Model, /, **values: object) -> list[Change]:
    """Set the values without saving, and return those that differ, for the log."""
    changes = []
    for name, new in values.items():
        if (old := getattr(instance, name)) != new:
            setattr(instance, name, new)
            if name in PRIVATE_FIELDS:
                old, new = old and ERASED, new and ERASED
            changes.append(Change(f"{instance._meta.label_lower}.{name}", old, new))
    return changes


@step
def log(
    scope: Scope,
    actor: Actor,
    code: str,
    changes: Sequence[Change] = (),
    /,
    **facts: object,
) -> None:
    """Record what an actor did, under a code of some app's `wording.py`.

    Pass a person as the model instance, never inside a longer text, so that `erase` finds them.
    """
    texts = {name: str(fact) for name, fact in facts.items()}
    LOG_WORDING[code] % texts  # An unknown code or a missing fact fails now, not for a reader.
    scope.audit_entries.create(
        actor=actor.name,
        code=code,
        facts=texts,
        subjects={
            name: _reference(fact) for name, fact in facts.items() if isinstance(fact, models.Model)
        },
        changes=[[field, *(_text(scope, v) for v in values)] for field, *values in changes],
    )


def erase(scope: Scope, person: models.Model) -> None:
    """Rename an anonymised person in the log, and drop what else it says about them."""
    for entry, names in _mentions(scope, person):
        entry.facts |= dict.fromkeys(FREE_TEXT & entry.facts.keys(), ERASED)
        entry.facts |= dict.fromkeys(names, str(person))
        entry.changes = [each for each in entry.changes if not each[0].endswith(".name")]
        entry.save()
    erased.send(AuditEntry, scope=scope)


def mentioned_after(scope: Scope, entry_id: int) -> set[str]:
    """The people and things that the log has named since that entry, each as `app.model:id`."""
    later = scope.audit_entries.filter(pk__gt=entry_id).values_list("subjects", flat=True)
    return {subject for subjects in later for subject in subjects.values()}


def merge(scope: Scope, double: models.Model, kept: models.Model) -> list[Mention]:
    """Make what the log says of a double count as said of the person kept, and return that."""
    mentions = [(entry.pk, names) for entry, names in _mentions(scope, double)]
    attribute(scope, mentions, kept)
    return mentions


def attribute(scope: Scope, mentions: Iterable[Mention], person: models.Model) -> None:
    """Make these facts count as said of this person."""
    facts = dict(mentions)
    for pk, entry in scope.audit_entries.in_bulk(facts).items():
        entry.subjects |= dict.fromkeys(facts[pk], _reference(person))
        entry.save()


def _mentions(scope: Scope, person: models.Model) -> list[tuple[AuditEntry, list[str]]]:
    """The entries that name a person, each with the facts that do."""
    reference = _reference(person)
    return [
        (entry, names)
        for entry in scope.audit_entries.exclude(subjects={})
        if (names := [name for name, subject in entry.subjects.items() if subject == reference])
    ]


def _reference(instance: models.Model) -> str:
    return f"{instance._meta.label_lower}:{instance.pk}"


def _text(scope: Scope, value: object) -> str:
    """A value as it reads in every language."""
    match value:
        case None | False:
            return ""
        case True:
            return "✓"
        case datetime():
            return f"{value.astimezone(scope.zone):%Y-%m-%d %H:%M}"
        case dict():
            return "; ".join(f"{key}: {_text(scope, each)}" for key, each in value.items())
        case list():
            return "/".join(map(str, value))
    return str(value)
