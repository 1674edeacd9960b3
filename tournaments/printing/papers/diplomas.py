"""Diplomas, for an event or a season."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.models import Competition
from tournaments.knockout.state import current_day
from tournaments.registration.models import Event

from ..document import Side

PODIUM = 3


def for_the_best(competition: Competition, actor: Actor) -> list[Side]:
    return [side for side in for_everybody(competition, actor) if side.facts["rank"]]


def for_everybody(competition: Competition, actor: Actor) -> list[Side]:
    """The best get their place, and the others are thanked for taking part."""
    if not (ranked := competition.descriptor.final_ranks(competition)):
        raise Refusal("too-early", _("Diplomas with names are ready once there is a champion."))
    return _diplomas(competition, ranked, [rank for rank, _name in ranked])


def for_one_player(event: Event, number: int) -> list[Side]:
    """Nothing for somebody who has no final place."""
    day = current_day(event)
    entry = day.by_number.get(number)
    if entry is None or not (rank := day.final_ranks.get(entry.pk)):
        return []
    return _diplomas(event, [(rank, entry.name)], list(day.final_ranks.values()))


def blank(competition: Competition, actor: Actor) -> list[Side]:
    """To print beforehand and fill in by hand."""
    day = competition.descriptor.prize_day(competition)
    return [Side("diploma", "", {"rank": rank, "day": day}) for rank in range(1, PODIUM + 1)]


def _diplomas(
    competition: Competition, people: list[tuple[int, str]], all_ranks: Sequence[int | None]
) -> list[Side]:
    kind = competition.descriptor
    shares, last = Counter(all_ranks), kind.diploma_places
    # As the results count them, which is with those who have no rank.
    facts = {"players": len(kind.standings(competition)), "day": kind.prize_day(competition)}
    return [
        Side(
            "diploma",
            "",
            {**facts, "name": name, "rank": rank if rank <= last else None, "tied": shares[rank]},
        )
        for rank, name in people
    ]
