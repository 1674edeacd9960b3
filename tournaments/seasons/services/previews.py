"""Showing whose standing a change would alter, before it is made.

A service that asks takes a `consent`. Pages always pass one. A script passes None, and is not
asked.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import LOG_WORDING
from tournaments.core.names import listing
from tournaments.core.rounding import points
from tournaments.formats.season_points import MAX_PLAYERS

from ..models import Game, Member, Season
from ..state.game import placings
from ..state.standings import standings

STANDING_CHANGED = "season.standing-changed"


class Position(NamedTuple):
    rank: int | None = None
    points: Fraction = Fraction()


@contextmanager
def previewing(season: Season, actor: Actor, consent: Consent | None) -> Iterator[list[str]]:
    """Wrap a change. It needs consent for each standing that it alters, and the log has the same.

    It yields a list, to which the change adds whatever else its actor should know first.
    """
    with comparing(season, actor) as notes:
        yield notes
    agree(consent, notes)


@contextmanager
def comparing(season: Season, actor: Actor) -> Iterator[list[str]]:
    """As `previewing`, for a part of a larger change: it only adds the standings to the list."""
    before = _positions(season)
    notes: list[str] = []
    yield notes
    changes = _changes(season, before, _positions(season))
    # One game's players always fit. A new scale may move hundreds.
    lines = [LOG_WORDING[STANDING_CHANGED] % facts for facts in changes[:MAX_PLAYERS]]
    if others := [facts["name"] for facts in changes[MAX_PLAYERS:]]:
        lines.append(_("The standing also changes for: %(names)s.") % {"names": listing(others)})
    notes += lines
    for facts in reversed(changes):  # The log is read from its latest entry.
        log(season, actor, STANDING_CHANGED, **facts)


def in_season(season: Season, notes: list[str]) -> list[str]:
    return [f"{season}. {note}" for note in notes]


def agree(consent: Consent | None, consequences: list[str]) -> None:
    if consent is not None:
        consent.require(consequences)


def described(season: Season, game: Game) -> dict[str, object]:
    """The facts with which a sentence names a game, and its players with their results."""
    results = [
        f"{each.place}. {each.seat}"
        if each.seat.score is None
        else f"{each.seat} {each.seat.score}"
        for each in placings(season, game)
    ]
    return {"game": game.title, "date": date_format(game.timba.date), "result": listing(results)}


def _positions(season: Season) -> dict[Member, Position]:
    return {each.member: Position(each.rank, each.points) for each in standings(season)}


def _changes(
    season: Season, before: dict[Member, Position], after: dict[Member, Position]
) -> list[dict[str, object]]:
    """Those whose points change come first. A duplicate who was merged away is left out."""
    listed = season.members.in_bulk()
    moves = [
        (listed[member.pk], before.get(member, Position()), after.get(member, Position()))
        for member in after | before
        if member.pk in listed
    ]
    moves.sort(key=lambda move: move[1].points == move[2].points)
    return [
        {
            "name": member,
            "rank": _from_to(str(old.rank or "–"), str(new.rank or "–")),
            "points": _from_to(points(old.points), points(new.points)),
        }
        for member, old, new in moves
        if old != new
    ]


def _from_to(old: str, new: str) -> str:
    return new if old == new else f"{old} → {new}"
