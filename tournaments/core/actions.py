"""The one way to write: a transaction, a lock, a permission check and a new revision."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import wraps
from hashlib import sha256
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from .models import Club, Competition, RetryKey, Revisions, Role, Scope, User

C = TypeVar("C", bound=Scope)
P = ParamSpec("P")
R = TypeVar("R")

# Sent after the commit of every action, with `slug`.
changed = Signal()
# What the running actions have locked: whether each is a club, and its id.
_locked: ContextVar[frozenset[tuple[bool, int]]] = ContextVar("locked", default=frozenset())
_even_if_frozen: ContextVar[bool] = ContextVar("even_if_frozen", default=False)
_confined_to: ContextVar[int | None] = ContextVar("confined_to", default=None)


class Refusal(Exception):
    """An action that cannot be done: a stable code, and a message that says why."""

    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


@dataclass(frozen=True)
class Actor:
    """Who is acting in one competition or club. With no roles, a member of the public."""

    name: str = ""
    roles: frozenset[str] = frozenset()
    desk_id: int | None = None
    user: User | None = None
    retry_key: str = ""
    shown: str = ""  # What their page showed of the thing that they act on, if its form says.
    runs_club: bool = False  # Whether they may also change the club's other years.
    # Whether they would stop running the club if it got a competition that is not theirs.
    is_unappointed: bool = False

    @property
    def is_organiser(self) -> bool:
        return Role.ORGANISER in self.roles

    def may(self, *roles: Role) -> bool:
        """An organiser may do whatever other staff may, and naming no role admits anybody."""
        return not roles or self.is_organiser or not self.roles.isdisjoint(roles)

    def require(self, *roles: Role) -> None:
        if not self.may(*roles):
            raise Refusal("not-allowed", _("Your role does not allow this."))

    def require_shown(self, now: object, message: str = "") -> None:
        """Refuse a form from a page that showed something else."""
        if self.shown and self.shown != str(now):
            usual = _("This changed after you opened the page, so nothing was done. Look again.")
            raise Refusal("changed-meanwhile", message or usual)


PUBLIC = Actor()
COMMAND_LINE = Actor("cccj", frozenset({Role.ORGANISER}), runs_club=True)


def action(
    *roles: Role,
    reaches_club: bool = False,
    even_if_frozen: bool = False,
) -> Callable[[Callable[Concatenate[C, Actor, P], R]], Callable[Concatenate[C, Actor, P], R]]:
    """Make `service(competition, actor, ...)` one atomic change that these roles may make.

    The competition is read anew under the lock; the service must fetch anything else itself.
    A service may take a club instead, and then changes all of its competitions as one.
    One that `reaches_club` from a competition has both locked.
    A frozen competition refuses it, unless it is one that the next file will not undo.
    A retry gets the first answer again, so a service behind a form returns a model instance,
    a JSON value or nothing. Its name is part of the stored key, so one that phones queue keeps it.
    """

    def decorate(
        service: Callable[Concatenate[C, Actor, P], R],
    ) -> Callable[Concatenate[C, Actor, P], R]:
        @wraps(service)
        def run(scope: C, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> R:
            actor.require(*roles)
            key = sha256(f"{service.__name__} {actor.retry_key}".encode()).hexdigest()
            competition = scope if isinstance(scope, Competition) else None
            with locked_with_club(competition) if competition and reaches_club else locked(scope):
                retries = RetryKey.objects.filter(competition=competition, key=key)
                if actor.retry_key and (earlier := retries.first()):
                    return cast(R, _answer_again(earlier))
                confine_to(None)
                outer = _even_if_frozen.set(even_if_frozen)
                try:
                    require_thawed(scope)
                    result = service(scope, replace(actor, retry_key=""), *args, **kwargs)
                finally:
                    _even_if_frozen.reset(outer)
                if actor.retry_key and scope.pk:
                    RetryKey.keep(competition, key, result)
                touch(scope, _confined_to.get())
                confine_to(None)  # An action that called this one may change more.
            return result

        return run

    return decorate


def step(helper: Callable[Concatenate[C, P], R]) -> Callable[Concatenate[C, P], R]:
    """Mark `helper(competition, ...)` as a part of an action. It refuses to run outside one."""

    @wraps(helper)
    def run(scope: C, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if (isinstance(scope, Club), scope.pk) not in _locked.get():
            raise RuntimeError(f"{helper.__name__} writes, so it belongs inside an action.")
        require_thawed(scope)  # A club's action may reach a season that is being run elsewhere.
        return helper(scope, *args, **kwargs)

    return run


def require_thawed(scope: Scope) -> None:
    if isinstance(scope, Competition) and scope.frozen_at and not _even_if_frozen.get():
        raise Refusal("frozen", " ".join([_("Nothing was saved."), scope.why_frozen]))


@contextmanager
def locked(scope: Scope) -> Iterator[None]:
    """A transaction in which nobody else writes to the competition or club, which is read anew.

    A club's lock covers its competitions, and takes them first, as their own actions do.
    """
    with transaction.atomic():
        held = {(isinstance(scope, Club), scope.pk)}
        if isinstance(scope, Club):
            _lock_competitions(scope)
        rows: QuerySet[Any] = type(scope)._default_manager.select_for_update()
        try:
            scope.refresh_from_db(from_queryset=rows)
        except ObjectDoesNotExist:
            raise Refusal("deleted", _("This competition has been deleted.")) from None
        if isinstance(scope, Club):
            if scope.joined_to_id:
                raise Refusal("joined", _("This club has been joined to another meanwhile."))
            held |= _lock_competitions(scope)  # Again, as one may have been added meanwhile.
        outer = _locked.set(_locked.get() | held)
        try:
            yield
        finally:
            _locked.reset(outer)


@contextmanager
def locked_with_club(competition: Competition) -> Iterator[None]:
    """The club's lock comes first. Taken second, it could wait for one that waits for ours."""
    club = Club.objects.filter(competitions=competition.pk).first()
    with locked(club) if club else nullcontext(), locked(competition):
        yield


def _lock_competitions(club: Club) -> set[tuple[bool, int]]:
    own = club.competitions.select_for_update().order_by("pk")
    return {(False, pk) for pk in own.values_list("pk", flat=True)}


def confine_to(sheet_id: int | None) -> None:
    """Say that the running action changes only that sheet's table or, with None, more after all.

    Pages that read other tables alone are then left as they are.
    """
    _confined_to.set(sheet_id)


@transaction.atomic(savepoint=False)
def touch(scope: Scope, sheet_id: int | None = None) -> None:
    """Give a club, a competition or one of its tables a new revision."""
    if isinstance(scope, Competition):
        _touch_competition(scope, sheet_id)
        return
    for competition in scope.competitions.order_by("pk"):  # Their pages show the club.
        _touch_competition(competition, None)
    scope.revision = time.time_ns() // 1000
    Club.objects.filter(pk=scope.pk).update(revision=scope.revision)


def _touch_competition(competition: Competition, sheet_id: int | None) -> None:
    row = Competition.objects.filter(pk=competition.pk)
    was = Revisions(
        *row.select_for_update().values_list("revision", "table_revisions").first() or (0, {})
    )
    # Microseconds, so that no number comes back after a restore.
    revision = max(was.of(None) + 1, time.time_ns() // 1000)
    if sheet_id is None:
        competition.revision, competition.table_revisions = revision, {}
    else:
        competition.revision = was.general
        competition.table_revisions = {**was.tables, str(sheet_id): revision}
    row.update(revision=competition.revision, table_revisions=competition.table_revisions)
    slug = competition.slug
    transaction.on_commit(lambda: changed.send_robust(Competition, slug=slug))


def _answer_again(earlier: RetryKey) -> object:
    try:
        return earlier.result
    except ObjectDoesNotExist:
        raise Refusal("already-done", _("This has been done already.")) from None
