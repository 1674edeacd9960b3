"""The calendar of timbes, and who came to each."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.digests import digest
from tournaments.core.models import Role
from tournaments.core.names import alphabetical, listing

from ..models import Game, Member, Season, Timba
from ..state.game import games_of, that_night
from .checks import check_day, check_has_come, check_open
from .members import add_members
from .previews import agree
from .returning import Answers


def at_tables(timba: Timba) -> QuerySet[Member]:
    games = Game.objects.filter(that_night(timba), state=Game.State.PLAYING)
    return Member.objects.filter(seats__game__in=games)


def waiting(timba: Timba) -> list[Member]:
    """Those who came and are not at a table."""
    return list(timba.present.exclude(pk__in=at_tables(timba)).order_by("pk"))


def mark_of(players: Iterable[Member]) -> str:
    """Changes when the company does."""
    return digest(sorted(player.pk for player in players))


def left_unfinished(season: Season, timba: Timba) -> QuerySet[Game]:
    """The games of earlier nights that could go on at this timba."""
    earlier = games_of(season).filter(state__in=Game.UNFINISHED, timba__date__lt=timba.date)
    return earlier.exclude(resumed_on=timba.date)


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
    elif venue and venue != timba.venue:
        if timba.venue:
            message = _("That day has a timba already, with another venue: %(venue)s.")
            raise Refusal("timba-exists", message % {"venue": timba.venue}, field="venue")
        changes = assign(timba, venue=venue)
        timba.save()
        log(season, actor, "timba.changed", changes, date=timba)
    return timba


@action(Role.ORGANISER)
def change_timba(season: Season, actor: Actor, timba_id: int, day: date, venue: str) -> None:
    check_open(season)
    check_day(season, day)
    timba = season.timbes.get(pk=timba_id)
    if season.timbes.filter(date=day).exclude(pk=timba_id).exists():
        raise Refusal("timba-exists", _("That day has a timba already."), field="date")
    if day != timba.date and timba.games.exists():
        check_has_come(season, day)
    changes = assign(timba, date=day, venue=venue)
    timba.save()
    log(season, actor, "timba.changed", changes, date=timba)


@action(Role.ORGANISER)
def cancel_timba(
    season: Season, actor: Actor, timba_id: int, consent: Consent | None = None
) -> None:
    check_open(season)
    timba = season.timbes.get(pk=timba_id)
    # Even games that are struck out keep their timba, since they can be brought back.
    if timba.games.exists():
        raise Refusal("timba-has-games", _("A timba that has games cannot be cancelled."))
    lost = [_("The plan of the tournament is lost.")] if hasattr(timba, "programme") else []
    if came := sorted(timba.present.all(), key=alphabetical):
        lost.append(_("The list of who came is lost: %(names)s.") % {"names": listing(came)})
    agree(consent, lost)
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
    answers: Answers | None = None,
) -> None:
    """Say who is here, with a new guest if there is one. Whoever is at a table is here."""
    check_open(season)
    timba = season.timbes.get(pk=timba_id)
    names = [guest] if guest else []
    guests = add_members(
        season, actor, names, is_guest=True, allow_namesakes=is_namesake, answers=answers
    )
    came = season.members.filter(Q(pk__in=[*member_ids, *guests]) | Q(pk__in=at_tables(timba)))
    timba.present.set(came)
    log(season, actor, "timba.attendance", date=timba)
