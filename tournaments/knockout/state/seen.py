"""What a button's page showed, in short. A service refuses the button if it no longer holds."""

from hashlib import sha256

from ..models import Stage
from .day import Day
from .table import TableState


def seating(day: Day) -> str:
    """The stage that the seating page shows, and who sits where in it."""
    latest = day.draft or day.current
    return _digest(len(day.stages), latest and (latest.stage.pk, latest.seating))


def repair(day: Day) -> str:
    return _digest(seating(day), sorted(entry.pk for entry in day.field))


def clock(stage: Stage) -> str:
    return _digest(stage.published_at and stage.published_at.timestamp(), stage.pauses.count())


def tie(state: TableState) -> str:
    return _digest([deal.pk for deal in state.deals], sorted(entry.pk for entry in state.tied))


def _digest(*facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]
