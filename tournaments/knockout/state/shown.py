"""What a button's page showed, in short. A service refuses the button if it no longer holds."""

from tournaments.core.digests import digest

from ..models import Stage
from .day import Day
from .table import TableState


def seating(day: Day) -> str:
    """The stage that the seating page shows, and who sits where in it."""
    latest = day.draft or day.current
    return digest(len(day.stages), latest and (latest.stage.pk, latest.seating))


def cup_seating(day: Day) -> str:
    cup_round = day.cup.round
    return digest(len(day.stages), cup_round and (cup_round.stage.seed, cup_round.seating))


def repair(day: Day) -> str:
    return digest(seating(day), sorted(entry.pk for entry in day.field))


def clock(stage: Stage) -> str:
    return digest(stage.published_at and stage.published_at.timestamp(), stage.pauses.count())


def places(state: TableState) -> str:
    """At a cup table every place counts, not only who is through."""
    return digest(list(state.ranking.places.items()))


def tie(state: TableState) -> str:
    return digest([deal.pk for deal in state.deals], sorted(entry.pk for entry in state.tied))
