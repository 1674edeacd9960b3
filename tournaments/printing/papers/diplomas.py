"""Diplomas, for an event or a season."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.models import Competition
from tournaments.knockout.state import Day, current_day
from tournaments.knockout.state.cup import CUP_DIPLOMAS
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


def for_the_cup(event: Event, actor: Actor) -> list[Side]:
    if diplomas := _cup_diplomas(current_day(event)):
        return list(diplomas.values())
    raise Refusal("too-early", _("The consolation cup’s diplomas are ready once it is over."))


def for_one_player(event: Event, number: int) -> list[Side]:
    """For their final place, and for one of the cup's first. Nothing if they have neither."""
    day = current_day(event)
    entry = day.by_number.get(number)
    if entry is None:
        return []
    rank, of_cup = day.final_ranks.get(entry.pk), _cup_diplomas(day).get(entry.pk)
    own = _diplomas(event, [(rank, entry.name)], list(day.final_ranks.values())) if rank else []
    return [of_cup, *own] if of_cup else own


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


def _cup_diplomas(day: Day) -> dict[int, Side]:
    """By entry id."""
    places = day.cup.standings if day.cup.is_over else []
    shares = Counter(each.rank for each in places)
    facts = {"is_cup": True, "players": len(places), "day": day.event.first_day}
    return {
        entry.pk: Side(
            "diploma", "", {**facts, "name": entry.name, "rank": rank, "tied": shares[rank]}
        )
        for rank, entry, *_points in places
        if rank and rank <= CUP_DIPLOMAS
    }
