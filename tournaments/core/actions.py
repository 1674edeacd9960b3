"""The one way to write: a transaction, a lock, a permission check and a new version."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from hashlib import sha256
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.apps import apps
from django.db import models, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from .models import Competition, RetryKey, Role, User, new_token

C = TypeVar("C", bound=Competition)
P = ParamSpec("P")
R = TypeVar("R")

# Sent after the commit of every action, with `slug` and `version`.
changed = Signal()


class Refusal(Exception):
    """An action that cannot be done: a stable code, and a message that says why."""

    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


@dataclass(frozen=True)
class Actor:
    """Who is acting in one competition. With no roles, a member of the public."""

    name: str = ""
    roles: frozenset[str] = frozenset()
    desk_id: int | None = None
    user: User | None = None
    retry_key: str = ""

    @property
    def is_organiser(self) -> bool:
        return Role.ORGANISER in self.roles

    def may(self, *roles: Role) -> bool:
        """An organiser may do whatever other staff may, and naming no role admits anybody."""
        return not roles or self.is_organiser or not self.roles.isdisjoint(roles)


PUBLIC = Actor()
COMMAND_LINE = Actor("cccj", frozenset({Role.ORGANISER}))


def action(
    *roles: Role, is_minor: bool = False
) -> Callable[[Callable[Concatenate[C, Actor, P], R]], Callable[Concatenate[C, Actor, P], R]]:
    """Make `service(competition, actor, ...)` one atomic step that these roles may take.

    The competition is read anew under the lock; the service must fetch anything else itself.
    A retry gets the first answer again, so a service behind a form returns a model instance,
    a JSON value or nothing. A minor action keeps the competition's `era`, so whatever is cached
    by era must allow for all that such an action can change.
    """

    def decorate(
        service: Callable[Concatenate[C, Actor, P], R],
    ) -> Callable[Concatenate[C, Actor, P], R]:
        @wraps(service)
        def run(competition: C, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if not actor.may(*roles):
                raise Refusal("not-allowed", _("Your role does not allow this."))
            key = sha256(f"{service.__name__} {actor.retry_key}".encode()).hexdigest()
            with transaction.atomic():
                _lock(competition)
                retries = RetryKey.objects.filter(competition=competition, key=key)
                if actor.retry_key and (earlier := retries.first()):
                    return cast(R, _thaw(earlier.answer))
                result = service(competition, replace(actor, retry_key=""), *args, **kwargs)
                if actor.retry_key and competition.pk:
                    retries.create(competition=competition, key=key, answer=_freeze(result))
                touch(competition, is_minor=is_minor)
            return result

        return run

    return decorate


def touch(competition: Competition, *, is_minor: bool = False) -> None:
    """Give a competition a new version, and tell its open pages after the commit."""
    era = competition.era if is_minor else ""
    slug, version = competition.slug, era + new_token()[len(era) :]
    competition.version = version
    Competition.objects.filter(slug=slug).update(version=version)
    transaction.on_commit(lambda: changed.send_robust(Competition, slug=slug, version=version))


def _lock(competition: Competition) -> None:
    rows = type(competition)._default_manager.select_for_update()
    try:
        competition.refresh_from_db(from_queryset=rows)
    except Competition.DoesNotExist:
        raise Refusal("deleted", _("This competition has been deleted.")) from None


def _freeze(result: object) -> dict[str, Any]:
    if isinstance(result, models.Model):
        return {"model": result._meta.label, "pk": result.pk}
    return {"value": result}


def _thaw(answer: dict[str, Any]) -> object:
    if "model" not in answer:
        return answer["value"]
    if found := apps.get_model(answer["model"])._default_manager.filter(pk=answer["pk"]).first():
        return found
    raise Refusal("already-done", _("This has been done already."))
