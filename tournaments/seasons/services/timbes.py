"""The calendar of timbes, and who came to each."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import assign, log
from tournaments.core.models import Role

from ..models import Game, Member, Season, Timba
from .checks import check_day, check_open
from .members import add_members


def that_night(timba: Timba) -> Q:
    """Picks a timba's games, with those resumed at it from another."""
    return Q(timba=timba) | Q(timba__season=timba.season_id, resumed_on=timba.date)


def at_tables(timba: Timba) -> QuerySet[Member]:
    games = Game.objects.filter(that_night(timba), state=Game.State.PLAYING)
    return Member.objects.filter(seats__game__in=games)


def waiting(timba: Timba) -> list[Member]:
    """Those who came and are not at a table."""
    return list(timba.present.exclude(pk__in=at_tables(timba)).order_by("pk"))


@action(Role.SCORER)
def schedule(season: Season, actor: Actor, day: date | None = None, venue: str = "") -> Timba:
    """The timba of that day, or tonight's, which is made if there is none yet."""
    check_open(season)
    day = day or season.tonight
    check_day(season, day)
    if day > season.tonight and not actor.is_organiser:
        raise Refusal("not-allowed", _("Only an organiser plans ahead."), field="date")
    timba, is_new = season.timbes.get_or_create(date=day, defaults={"venue": venue})
    if is_new:
        log(season, actor, "timba.added", date=timba)
    return timba


@action(Role.ORGANISER)
def change_timba(season: Season, actor: Actor, timba_id: int, day: date, venue: str) -> None:
    check_open(season)
    check_day(season, day)
    timba = season.timbes.get(pk=timba_id)
    if season.timbes.filter(date=day).exclude(pk=timba_id).exists():
        raise Refusal("timba-exists", _("That day has a timba already."), field="date")
    changes = assign(timba, date=day, venue=venue)
    timba.save()
    log(season, actor, "timba.changed", changes, date=timba)


@action(Role.ORGANISER)
def cancel_timba(season: Season, actor: Actor, timba_id: int) -> None:
    check_open(season)
    timba = season.timbes.get(pk=timba_id)
    # Even games that are struck out keep their timba, since they can be brought back.
    if timba.games.exists():
        raise Refusal("timba-has-games", _("A timba that has games cannot be cancelled."))
    log(season, actor, "timba.cancelled", date=timba)
    timba.delete()


@action(Role.SCORER)
def take_attendance(
    season: Season,
    actor: Actor,
    timba_id: int,
    member_ids: Iterable[int],
    guest: str = "",
    *,
    is_namesake: bool = False,
) -> None:
    """Say who is here, with a new guest if there is one. Whoever is at a table is here."""
    check_open(season)
    timba = season.timbes.get(pk=timba_id)
    names = [guest] if guest else []
    guests = add_members(season, actor, names, is_guest=True, allow_namesakes=is_namesake)
    games = timba.games.filter(state=Game.State.PLAYING)
    came = season.members.filter(Q(pk__in=[*member_ids, *guests]) | Q(seats__game__in=games))
    timba.present.set(came.distinct())
    log(season, actor, "timba.attendance", date=timba)
