"""Naming everybody whose fate an action changes: in a preview first, and then in the log.

A `consent` of None comes from a program, which has nobody to show a preview to. It is asked only
for what it cannot have foreseen: seats that change hands, or a choice of remedy.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from tournaments.core.actions import Actor
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.registration.models import Event

from ..state import Day, Fate, load_day
from ..state.cup_changes import cup_changes
from ..state.fates import FateChange, fate_changes, in_words
from .rounds import follow_tournament


class Remedy(TextChoices):
    """The organiser's choice when others have played on meanwhile."""

    STAND = "stand", _("The seats stay as they are")
    REPLAY = "replay", _("Move the players, and play those tables again from the first deal")
    RETURN = "return", _("The player plays on, and each missed deal counts as lost")
    LIFT = "lift", _("The mark is lifted, and the place stays")


@contextmanager
def previewed(
    before: Day,
    actor: Actor,
    consent: Consent | None,
    notes: Sequence[str] = (),
    undoes: object = None,
) -> Iterator[None]:
    """Wrap a change that leaves no choice. It must not alter the objects of `before`."""
    yield
    decide(before, actor, consent, notes, undoes=undoes)


def decide(
    before: Day,
    actor: Actor,
    consent: Consent | None,
    notes: Sequence[str],
    finish: Callable[[str], list[str]] = lambda remedy: [],
    remedies: tuple[Remedy, ...] = (),
    undoes: object = None,
) -> None:
    """End an action that began at `before`, if the actor agrees to what it comes to.

    `finish(remedy)` does the rest of the work and says what it did. Each remedy is tried out.
    `undoes` identifies what an undo is for, so that consent does not carry over to a repeat of it.
    """
    event, given = before.event, consent or NO_CONSENT

    def outcome(remedy: str) -> tuple[list[str], list[FateChange], list[str]]:
        done = list(dict.fromkeys(finish(remedy)))
        after = load_day(event)
        if follow_tournament(event, actor, after):
            after = load_day(event)
        changes = fate_changes(before, after)
        return done, changes, [*done, *in_words(changes), *cup_changes(before, after)]

    if remedies:
        outcomes = {}
        for remedy in remedies:
            with tried_out(event):
                done, changes, outcomes[remedy.value] = outcome(remedy)
        given.require(list(notes), remedies, outcomes, about=[undoes])
        done, changes, words = outcome(given.remedy)
    else:
        done, changes, words = outcome("")
        if consent or done:
            given.require([*notes, *words], about=[undoes])
    for entry, _old, new in changes:
        if new.fate == Fate.OUT and new.place:
            log(event, actor, "fate.placed", name=entry, place=new.place)
        elif new.fate not in {Fate.WITHDREW, Fate.DISQUALIFIED}:  # Those have their own lines.
            log(event, actor, f"fate.{new.fate or 'unseated'}", name=entry)


@contextmanager
def tried_out(event: Event) -> Iterator[None]:
    """Whatever is written inside is rolled back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    event.refresh_from_db(fields=["status"])
