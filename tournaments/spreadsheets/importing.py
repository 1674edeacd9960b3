"""What the two imports share: their options, their report, and the preview."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.models import Competition
from tournaments.core.names import matches

from .cells import is_blank
from .columns import NAME, PLAYER, SECOND_SURNAME, SURNAME
from .dates import DateOrder
from .reading import Row, Worksheet

C = TypeVar("C", bound=Competition)

MAX_NAME_LENGTH = 100
NAME_COLUMNS = [PLAYER, NAME, SURNAME, SECOND_SURNAME]


@dataclass(frozen=True)
class Options:
    """The importer's answers to what a file cannot say."""

    date_order: DateOrder | None = None
    overflow_waits: bool = False
    encoding: str | None = None


class Item(NamedTuple):
    """An entry or a game, as it was understood."""

    row: int
    cells: Sequence[str]
    is_new: bool


@dataclass
class Report:
    headings: Sequence[str]
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def added(self) -> int:
        return sum(item.is_new for item in self.items)

    @property
    def summary(self) -> str:
        counts = {"added": self.added, "known": len(self.items) - self.added}
        return _("New: %(added)s. Already here: %(known)s.") % counts


Importer = Callable[[C, Actor, bytes, Options], Report]


def run(
    importer: Importer[C],
    competition: C,
    actor: Actor,
    data: bytes,
    options: Options,
    *,
    dry_run: bool = False,
) -> Report:
    """A preview is the import itself, rolled back, so the two cannot disagree."""
    with transaction.atomic():
        # An import needs no retry key: it adds nothing when run twice.
        report = importer(competition, replace(actor, retry_key=""), data, options)
        transaction.set_rollback(dry_run)
    competition.refresh_from_db()
    return report


def full_name(sheet: Worksheet, row: Row) -> str | None:
    """A person's name, from one column or from first name and surname apart."""
    if all(is_blank(row[column]) for column in NAME_COLUMNS):
        sheet.reject(row, _("The name is missing."))
    whole, *parts = (sheet.get(row, column, str) for column in NAME_COLUMNS)
    joined = " ".join(filter(None, parts))
    if whole and not matches(joined, whole):
        cause = _("Two columns give different names: “%(first)s” and “%(second)s”.")
        sheet.reject(row, cause % {"first": whole, "second": joined})
    name = whole or joined
    if len(name) > MAX_NAME_LENGTH:
        cause = _("The name is longer than %(limit)s characters.")
        sheet.reject(row, cause % {"limit": MAX_NAME_LENGTH})
    return name or None
