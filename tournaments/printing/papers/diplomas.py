"""Diplomas, for an event or a season."""

from collections import Counter

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.models import Competition

from ..document import Side

PODIUM = 3


def for_the_best(competition: Competition, actor: Actor) -> list[Side]:
    return [side for side in for_everybody(competition, actor) if side.facts["rank"]]


def for_everybody(competition: Competition, actor: Actor) -> list[Side]:
    """The best get their place, and the others are thanked for taking part."""
    kind = competition.descriptor
    if not (ranked := kind.final_ranks(competition)):
        raise Refusal("too-early", _("Diplomas with names are ready once there is a champion."))
    shares, last = Counter(rank for rank, _name in ranked), kind.diploma_places
    facts = {"players": len(ranked), "day": kind.prize_day(competition)}
    return [
        Side(
            "diploma",
            "",
            {**facts, "name": name, "rank": rank if rank <= last else None, "tied": shares[rank]},
        )
        for rank, name in ranked
    ]


def blank(competition: Competition, actor: Actor) -> list[Side]:
    """To print beforehand and fill in by hand."""
    day = competition.descriptor.prize_day(competition)
    return [Side("diploma", "", {"rank": rank, "day": day}) for rank in range(1, PODIUM + 1)]
