"""Diplomas, for an event or a season."""

from collections import Counter
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.models import Competition
from tournaments.formats.plan import FINALISTS
from tournaments.knockout.state import current_day, placings
from tournaments.registration.models import Event
from tournaments.seasons.models import Game, Season
from tournaments.seasons.standings import standings

from ..document import Sheet

PODIUM = 3


def for_the_best(competition: Competition, actor: Actor) -> list[Sheet]:
    """An event's finalists, or a season's first three places."""
    return [sheet for sheet in for_everybody(competition, actor) if sheet.facts["rank"]]


def for_everybody(competition: Competition, actor: Actor) -> list[Sheet]:
    """The best get their place, and the others are thanked for taking part."""
    ranked = _ranked(competition)
    last = FINALISTS if competition.is_event else PODIUM
    shares = Counter(rank for rank, _name in ranked)
    facts = {"players": len(ranked), "day": _last_day(competition)}
    return [
        Sheet(
            "diploma",
            "",
            {**facts, "name": name, "rank": rank if rank <= last else None, "tied": shares[rank]},
        )
        for rank, name in ranked
    ]


def blank(competition: Competition, actor: Actor) -> list[Sheet]:
    """To print beforehand and fill in by hand."""
    day = _last_day(competition) if competition.is_event else None
    return [Sheet("diploma", "", {"rank": rank, "day": day}) for rank in range(1, PODIUM + 1)]


def _ranked(competition: Competition) -> list[tuple[int, str]]:
    """Ranks with plain names: the number that tells namesakes apart does not belong here."""
    ranked = []
    if isinstance(competition, Event) and (day := current_day(competition)).champion:
        ranked = [(each.rank, each.entry.name) for each in placings(day) if each.rank]
    elif isinstance(competition, Season) and competition.is_closed:
        ranked = [(each.rank, each.member.name) for each in standings(competition) if each.rank]
    if not ranked:
        raise Refusal("too-early", _("Diplomas with names are ready once there is a champion."))
    return ranked


def _last_day(competition: Competition) -> date:
    if isinstance(competition, Event):
        return timezone.localdate(competition.starts_at, competition.zone)
    games = Game.objects.filter(timba__season=competition.pk, state=Game.State.FINISHED)
    return games.latest("timba__date").timba.date
