"""What all imports share. One is planned with no lock held, and then stored in one short action."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, locked, locked_with_club
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.digests import digest
from tournaments.core.models import AuditEntry, Club, Role, Scope
from tournaments.core.reading import one_moment

from .models import Import, Upload, of
from .options import Options
from .worksheet import Worksheet

ATTEMPTS = 4


class Item(NamedTuple):
    """An entry or a game, as it was understood."""

    row: int
    cells: Sequence[str]
    is_new: bool
    differences: Sequence[str] = ()  # From what is here already.


@dataclass
class Report:
    headings: Sequence[str]
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    changed: int = 0  # Of those that differ, how many are changed.
    has_money: bool = False  # Whether it has fees or check-ins that could be left behind.
    asks_about_money: bool = False

    @property
    def added(self) -> int:
        return sum(item.is_new for item in self.items)

    @property
    def differing(self) -> list[Item]:
        return [item for item in self.items if item.differences]

    @property
    def summary(self) -> str:
        counts = {"added": self.added, "known": len(self.items) - self.added}
        words = _("New: %(added)s. Already here: %(known)s.") % counts
        if differing := len(self.differing):
            facts = {"differing": differing, "changed": self.changed}
            words += " " + _("Different in the file: %(differing)s. Changed: %(changed)s.") % facts
        return words

    @property
    def signature(self) -> str:
        return digest(self.items, self.changed, self.notes)


class Plan(ABC):
    """What an import would do. Making one only reads."""

    report: Report

    @abstractmethod
    def prepare(self, actor: Actor) -> None:
        """Do whatever of the storing needs no lock."""

    @abstractmethod
    def store(self, actor: Actor) -> dict[str, Any]:
        """Return what its importer's `undo` needs. Any `details` in that are of people."""


@dataclass(frozen=True)
class Importer:
    read: Callable[[Any, bytes, Options], list[Worksheet]]
    plan: Callable[[Any, list[Worksheet], Options], Plan]
    # Refuses if something has been built on the import. Returns what a person should know.
    undo: Callable[[Any, Actor, Import], list[str]]


class Outdated(Refusal):
    def __init__(self) -> None:
        message = _("This changed after you opened the page, so nothing was done. Look again.")
        super().__init__("changed-meanwhile", message)


def run(
    importer: Importer,
    scope: Scope,
    actor: Actor,
    data: bytes,
    options: Options,
    *,
    dry_run: bool = False,
) -> Report:
    """A preview is the plan that an import stores, so the two cannot disagree.

    If somebody writes meanwhile the plan is made again, in the end under the lock.
    """
    actor.require(Role.ORGANISER)
    # An import needs no retry key: it adds nothing when run twice.
    actor = replace(actor, retry_key="")

    def attempt() -> Report:
        sheets = importer.read(scope, data, options)
        stamp, plan = planned(importer, scope, sheets, options)
        _check_answered(sheets, plan.report, options, dry_run=dry_run)
        actor.require_shown(plan.report.signature)
        if not dry_run and (plan.report.added or plan.report.changed):
            plan.prepare(actor)
            _store(scope, actor, plan, stamp)
        return plan.report

    for _attempt in range(ATTEMPTS - 1):
        with suppress(Outdated):
            return attempt()
    with locked(scope) if isinstance(scope, Club) else locked_with_club(scope):
        return attempt()


def planned(
    importer: Importer, scope: Scope, sheets: list[Worksheet], options: Options
) -> tuple[object, Plan]:
    with one_moment(connection):
        scope.refresh_from_db()
        return _stamp(scope), importer.plan(scope, sheets, options)


def _check_answered(
    sheets: Sequence[Worksheet], report: Report, options: Options, *, dry_run: bool
) -> None:
    """A program's near matches count as new people, with a note, unless it is to change others."""
    unanswered = [q for sheet in sheets for q in sheet.questions if q.answer is None]
    if options.asks and (unanswered or report.asks_about_money):
        raise Refusal("unanswered", _("Answer the questions first."))
    if unanswered and options.update and not dry_run:
        advice = _("Nothing was imported. Say who is meant, with --same or --new.")
        raise Refusal("unanswered", "\n".join([advice, *(each.note for each in unanswered)]))
    report.notes += [each.note for each in unanswered]


def _stamp(scope: Scope) -> object:
    """Changes with all that a plan reads. A deal at a table leaves it as it is."""
    club = scope if isinstance(scope, Club) else scope.club
    own = club.competitions.all() if scope == club else club.competitions.filter(pk=scope.pk)
    revisions = list(own.order_by("pk").values_list("pk", "revision"))
    return club.pk, revisions, club.people.aggregate(last=Max("pk"))


@action(Role.ORGANISER, reaches_club=True)
def _store(scope: Scope, actor: Actor, plan: Plan, stamp: object) -> None:
    if _stamp(scope) != stamp:
        raise Outdated
    made, report = plan.store(actor), plan.report
    Import.objects.create(
        **of(scope),
        added=report.added,
        changed=report.changed,
        last_logged=AuditEntry.objects.aggregate(last=Max("pk", default=0))["last"],
        made=made,
        has_details=bool(made.get("details")),
    )


def last_import(scope: Scope) -> Import | None:
    return Import.objects.filter(**of(scope)).order_by("pk").last()


@action(Role.ORGANISER, reaches_club=True)
def undo(
    scope: Scope, actor: Actor, importer: Importer, import_id: int, consent: Consent | None = None
) -> None:
    """Take back the latest import, while nothing has been built on it."""
    done = last_import(scope)
    if not done or done.pk != import_id:
        raise Refusal("not-the-last", _("Only the latest import can be undone, and only once."))
    consequences = importer.undo(scope, actor, done)
    log(scope, actor, "import.undone", added=done.added, changed=done.changed)
    done.delete()
    # A preview that is still open in a tab must not go on saying that all is imported.
    outcome = _("An import has been undone since. To import this file, choose it again.")
    Upload.objects.filter(**of(scope)).exclude(outcome="").update(outcome=outcome)
    if consent is not None:
        consent.require(consequences)


def built_on(what: object) -> Refusal:
    message = _("This import can no longer be undone, since this has changed after it: %(what)s.")
    return Refusal("built-on", message % {"what": what})
