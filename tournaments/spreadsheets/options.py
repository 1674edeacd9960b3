"""A person's answers to what a file cannot say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from .dates import DateOrder

SKIP = ""
SOMEBODY_NEW = ""


class Cells(TextChoices):
    POINTS = "points", _("Season points, as they were awarded")
    SCORES = "scores", _("Final scores")
    PLACES = "places", _("Places, equal for a tie")


class Money(TextChoices):
    BRING = "bring", _("Bring the fees and the check-ins too")
    LEAVE = "leave", _("Only the people: nobody has paid or checked in")


@dataclass(frozen=True)
class SheetChoices:
    """What the preview has been told of one sheet. Rows go by number, and columns count from 0."""

    header: int | None = None  # The row of the headings, or 0 for none.
    columns: Mapping[int, str] = field(default_factory=dict)  # A term's key, or SKIP.
    rows: Mapping[int, bool] = field(default_factory=dict)  # Whether it is read.
    mends: Mapping[tuple[int, int], str] = field(default_factory=dict)


@dataclass(frozen=True)
class Options:
    date_order: DateOrder | None = None
    overflow_waits: bool = False
    encoding: str | None = None
    sheet: str = ""
    # By heading, or by letter where no heading fits: a term's key, or SKIP.
    columns: Mapping[str, str] = field(default_factory=dict)
    kept_rows: frozenset[int] = frozenset()  # Read on any sheet, whatever they look like.
    # By the sheet's name, which is empty for a text file.
    sheets: Mapping[str, SheetChoices] = field(default_factory=dict)
    # By a digest of all the headings: the columns that were chosen for an earlier file.
    remembered: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    # For a name as it is written: who is meant, or SOMEBODY_NEW.
    people: Mapping[str, str] = field(default_factory=dict)
    update: bool = False
    money: Money | None = None
    cells: Cells | None = None
    game: str = ""
    day: date | None = None
    # Whether a person is there to be asked. A program gets a note instead, or a fault.
    asks: bool = False
