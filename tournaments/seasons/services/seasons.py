"""Beginning, setting up, closing and continuing a season."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from games.cors.rules import Cors
from games.registry import SHEET_GAMES, WRITTEN_GAMES
from games.rules import Settings
from tournaments.core.actions import Actor, Refusal, action, touch
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Role, Staff, User
from tournaments.core.names import fold
from tournaments.core.services.competitions import create
from tournaments.formats.season_ranking import Formula
from tournaments.scoring.services.keeping import check_nothing_waits

from ..models import Game, GameKind, Member, Pause, Programme, Season, Seat, Timba
from ..state.game import games_of
from ..state.sheet import states_of
from ..state.standings import champions, standings
from .agreeing import changed
from .checks import check_open, checked_scale, stale
from .previews import agree, previewing

MAX_KINDS = 200
CLUB_GAMES = ("Cul",)
"""Those that a new season has even if the registry does not know them."""


@transaction.atomic
def create_season(
    slug: str,
    founder: User | None = None,
    *,
    name: str = "",
    first_day: date | None = None,
    last_day: date | None = None,
    language: str = "ca",
    time_zone: str = "Europe/Madrid",
    is_rehearsal: bool = False,
    club: Club | None = None,
) -> Season:
    """A season with the club's defaults."""
    season = Season(
        kind=Season.KIND,
        slug=slug,
        name=name or slug,
        first_day=first_day,
        last_day=last_day,
        language=language,
        time_zone=time_zone,
        is_rehearsal=is_rehearsal,
    )
    _check_dates(season)
    create(season, founder, club)
    GameKind.objects.bulk_create(usual_kinds(season))
    _save(season)
    return season


def usual_kinds(season: Season) -> list[GameKind]:
    """Those that a new season begins with, not saved."""
    known = {
        rules.name: GameKind(
            season=season, name=rules.name, high_wins=rules.high_wins, rules_key=key
        )
        for key, rules in SHEET_GAMES.items()
    }
    others = (GameKind(season=season, name=name) for name in CLUB_GAMES if name not in known)
    return [*known.values(), *others]


@action(Role.ORGANISER)
def change_details(season: Season, actor: Actor, /, **details: object) -> None:
    """Change any of the name, the first and last day, the language and the time zone."""
    check_open(season)
    changes = assign(season, **details)
    _check_dates(season)
    _move_the_tournament(season)
    for timba in season.timbes.all():
        if not season.covers(timba.date):
            message = _("These dates leave out a timba: %(date)s.")
            raise Refusal("timba-left-out", message % {"date": timba})
    _save(season)
    log(season, actor, "competition.changed", changes)


@action(Role.ORGANISER, reaches_club=True)
def set_listed(season: Season, actor: Actor, is_listed: bool) -> None:
    """Even a closed season can be taken off the lists, or put back."""
    if changes := assign(season, is_listed=is_listed):
        season.save()
        log(season, actor, "competition.changed", changes)
        touch(season.club)  # Its neighbours' pages link to it.


@action(Role.ORGANISER)
def change_scoring(
    season: Season,
    actor: Actor,
    formula: Formula,
    scales: Mapping[int, str],
    consent: Consent | None = None,
) -> None:
    check_open(season)
    checked = {str(n): checked_scale(scale, n, f"scale_{n}") for n, scale in scales.items()}
    with previewing(season, actor, consent):
        changes = assign(season, scales=season.scales | checked, **vars(formula))
        season.save()
        log(season, actor, "season.scoring-changed", changes)


@action(Role.ORGANISER)
def save_kind(
    season: Season,
    actor: Actor,
    name: str,
    high_wins: bool,
    kind_id: int | None = None,
    consent: Consent | None = None,
    settings: Settings | None = None,
) -> GameKind:
    """Add a game to those that the club plays, or change one."""
    check_open(season)
    others = season.kinds.exclude(pk=kind_id or 0)
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal("kind-exists", _("The season has this game already."), field="name")
    if len(others) >= MAX_KINDS:
        message = _("A season can have %(limit)s kinds of game at most.")
        raise Refusal("too-many-kinds", message % {"limit": MAX_KINDS})
    kind = GameKind(season=season)
    if kind_id:
        kind = season.kinds.exclude(rules_key=Cors.key).get(pk=kind_id)
    rules = kind.rules
    if rules.key in SHEET_GAMES:  # Under another name it keeps its pad.
        kind.rules_key = rules.key
    kind.settings = rules.set_to(settings or {}).settings
    with previewing(season, actor, consent) as notes:
        by_score = Seat.objects.filter(score__isnull=False, place=None)
        scored = Game.objects.filter(kind=kind_id or 0, seats__in=by_score)
        count = scored.filter(state=Game.State.FINISHED).distinct().count()
        if count and high_wins != kind.high_wins:
            message = _("Every result of %(kind)s that has scores is reversed: %(count)s in all.")
            notes.append(message % {"kind": kind, "count": count})
        changes = assign(kind, name=name, high_wins=high_wins)
        changes += changed(rules.settings, kind.settings)
        kind.save()
        log(season, actor, "season.kind-saved", changes if kind_id else [], name=kind)
    return kind


@action(Role.ORGANISER)
def close_season(season: Season, actor: Actor, consent: Consent | None = None) -> None:
    check_open(season)
    games = Game.objects.filter(timba__season=season).select_related("timba", "kind")
    if unfinished := games.filter(state__in=Game.UNFINISHED):
        message = _("Finish or abandon these games first: %(games)s.")
        headings = "; ".join(game.heading for game in unfinished)
        raise Refusal("games-open", message % {"games": headings})
    check_nothing_waits(season, actor)
    finished = games_of(season).filter(state=Game.State.FINISHED, rules_key__in=WRITTEN_GAMES)
    if wrong := [state.game.heading for state in states_of(finished) if state.totals.misfits]:
        message = _("Correct the deals that no longer fit in these games first: %(games)s.")
        raise Refusal("misfits", message % {"games": "; ".join(wrong)})
    winners = champions(standings(season))
    agree(consent, [_("%(name)s becomes the champion.") % {"name": each} for each in winners])
    season.status = Season.Status.FINISHED
    season.closed_version += 1
    season.save()
    log(season, actor, "season.closed")
    for champion in winners:
        log(season, actor, "season.champion", name=champion)


@action(Role.ORGANISER)
def reopen_season(season: Season, actor: Actor, consent: Consent | None = None) -> None:
    if not season.is_closed:
        raise stale()
    message = _("%(name)s is not the champion while the season is open.")
    agree(consent, [message % {"name": each} for each in champions(standings(season))])
    season.status = Season.Status.RUNNING
    _save(season)
    log(season, actor, "season.reopened")


@action(Role.ORGANISER, reaches_club=True)
def start_next(
    season: Season,
    actor: Actor,
    *,
    slug: str,
    name: str,
    first_day: date | None = None,
    last_day: date | None = None,
) -> Season:
    """A new season with copies of this one's settings, games, members and staff."""
    if Season.objects.filter(previous=season).exists():
        raise Refusal("next-exists", _("The next season has been started already."))
    later = Season.objects.filter(club=season.club_id, pk__gt=season.pk)
    if not actor.runs_club and later.filter(is_rehearsal=season.is_rehearsal).exists():
        message = _("The club has later seasons, so only its organisers can add another.")
        raise Refusal("not-the-latest", message)
    following = Season(slug=slug, name=name, first_day=first_day, last_day=last_day)
    inherited = ("kind", "language", "time_zone", "is_rehearsal", "is_listed", "scales")
    for setting in (*inherited, "best_games", "by_average", "minimum_games"):
        setattr(following, setting, getattr(season, setting))
    following.previous = season
    _check_dates(following)
    create(following, actor.user, season.club)
    _save(following)
    for kind in season.kinds.all():
        kept = ("name", "high_wins", "rules_key", "settings")
        following.kinds.create(**{field: getattr(kind, field) for field in kept})
    staff = season.staff.filter(revoked_at=None)
    links: dict[int | None, Staff] = {
        link.pk: following.staff.create(name=link.name, role=link.role, user_id=link.user_id)
        for link in (staff.exclude(user=actor.user) if actor.user else staff)
    }
    Member.objects.bulk_create(
        Member(
            season=following,
            person_id=m.person_id,
            name=m.name,
            namesake=m.namesake,
            initials=m.initials,
            scorer=links.get(m.scorer_id),
        )
        for m in season.members.filter(is_active=True, is_guest=False)
    )
    log(season, actor, "season.continued", name=following)
    return following


def _move_the_tournament(season: Season) -> None:
    """A summer tournament's only timba goes with its day."""
    day = season.first_day
    timba = Timba.objects.filter(season=season, programme__isnull=False).first()
    if day and timba and season.is_one_day and season.timbes.count() == 1:
        if timba.games.exists() and day > season.today:
            message = _("These dates leave out a timba: %(date)s.")
            raise Refusal("timba-left-out", message % {"date": timba})
        if timba.date != day and not timba.games.exists():  # Its clock was started too early.
            Pause.objects.filter(programme__timba=timba).delete()
            Programme.objects.filter(timba=timba).update(started_at=None)
        timba.date = day
        timba.save()


def _check_dates(season: Season) -> None:
    if season.first_day and season.last_day and season.last_day < season.first_day:
        raise Refusal("dates-reversed", _("The last day is before the first."), field="last_day")


def _save(season: Season) -> None:
    """Save an open season. It is under way from its first day, or else from its first game."""
    has_begun = season.first_day is not None and season.first_day <= season.tonight
    has_games = Game.objects.filter(timba__season=season).exists()
    season.status = Season.Status.RUNNING if has_begun or has_games else Season.Status.COMING
    season.save()
