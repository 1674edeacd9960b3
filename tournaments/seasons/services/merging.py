"""Joining two entries that are one person, in one season or in all years."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action, step, touch
from tournaments.core.audit import Mention, log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Role
from tournaments.core.names import listing
from tournaments.core.services import staff
from tournaments.records.models import rename

from ..models import Game, Member, Merger, Person, Season
from . import people
from .checks import check_open, stale
from .naming import free_number, links_of, rename_links, rename_member
from .playing import at_another_table
from .previews import agree, comparing, in_season


@dataclass
class Moved:
    """What a duplicate had in one season. It is stored, so its fields keep their names."""

    season: int
    name: str
    was_alone: bool  # Whether the person kept was not in that season, and so took the whole entry.
    is_guest: bool = False
    is_active: bool = True
    member: int = 0  # The entry that took the seats.
    seats: list[int] = field(default_factory=list)
    # Each game's timba and number, by which a result that is corrected later is found.
    games: list[list[int]] = field(default_factory=list)
    timbes: list[int] = field(default_factory=list)
    shared_timbes: list[int] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)


@action(Role.ORGANISER, reaches_club=True)
def merge_members(
    season: Season, actor: Actor, member_id: int, keep_id: int, consent: Consent | None = None
) -> None:
    """Give one entry's games and evenings to the other, whose name and status stay."""
    check_open(season)
    double = season.members.exclude(pk=keep_id).get(pk=member_id)
    kept = season.members.get(pk=keep_id)
    notes = [_stays_and_goes(_with_status(kept), _with_status(double))]
    if people.reaches_all_years(actor, double):
        notes += _merge(season.club, actor, double.person, kept.person)
        touch(season.club)
    elif double.initials and not kept.initials:
        message = _("%(name)s is shown by initials, so only the club's organisers can merge them.")
        raise Refusal("shown-by-initials", message % {"name": double.full_name})
    else:
        moved, more = _absorb(season, actor, double, kept)
        kept.person.mergers.create(name=double.name, double=double.person, seasons=[asdict(moved)])
        notes += [people.this_season_only(), *more]
    agree(consent, notes)


@action(Role.ORGANISER)
def merge_people(
    club: Club, actor: Actor, pairs: Sequence[tuple[int, int]], consent: Consent | None = None
) -> None:
    """Each pair is the ids of a duplicate and of the person who stays."""
    notes = []
    for pair in pairs:
        found = club.people.filter(is_erased=False).in_bulk(pair)
        if len(found) < len(pair):
            raise stale()
        double, kept = (found[pk] for pk in pair)
        notes.append(_stays_and_goes(kept.full_name, double.full_name))
        notes += _merge(club, actor, double, kept)
    agree(consent, notes)


@step
def _merge(club: Club, actor: Actor, double: Person, kept: Person) -> list[str]:
    merger = Merger(person=kept, name=double.name, had_initials=bool(double.initials))
    merger.was_first = double.name == kept.name and double.namesake < kept.namesake
    merger.former_ids = [double.pk, *double.former_ids]
    kept.former_ids += merger.former_ids
    own = {member.season_id: member for member in kept.members.all()}
    years, notes = people.years_of(double), []
    is_one_season = len({*years, *people.years_of(kept)}) == 1
    if not is_one_season:
        message = _("%(name)s gets the games and the titles of: %(years)s.")
        notes.append(message % {"name": kept.full_name, "years": listing(years)})
    for member in people.members_of(double):
        season = member.season
        if twin := own.get(season.pk):
            moved, more = _absorb(season, actor, member, twin)
            notes += more if is_one_season else in_season(season, more)
        else:
            moved, member.person = Moved(season.pk, member.name, was_alone=True), kept
            rename_member(season, actor, member, kept.name)
        merger.seasons.append(asdict(moved))
    merger.past_titles = list(double.past_titles.values_list("pk", flat=True))
    double.past_titles.update(person=kept)
    merger.earlier = list(double.mergers.values_list("pk", flat=True))
    double.mergers.update(person=kept)
    kept.mergers.filter(double=kept).update(double=None)
    log(club, actor, "member.merged", double=double, name=kept)
    merger.mentions = audit.merge(club, double, kept)
    merger.save()
    double.delete()
    kept.namesake = min(kept.namesake, free_number(club.people.all(), kept.name))
    people.rename(club, actor, kept, "", by_initials=merger.had_initials or bool(kept.initials))
    return notes


@step
def _absorb(season: Season, actor: Actor, double: Member, kept: Member) -> tuple[Moved, list[str]]:
    shared = list(Game.objects.filter(seats__member=double).filter(seats__member=kept).distinct())
    _check_one_person(double, kept, shared)
    moved = Moved(season.pk, double.name, False, double.is_guest, double.is_active, kept.pk)
    moved.seats = list(double.seats.values_list("pk", flat=True))
    counting = double.seats.filter(game__state=Game.State.FINISHED)
    moved.games = list(map(list, counting.values_list("game__timba", "game__number")))
    moved.timbes = list(double.timbes.values_list("pk", flat=True))
    moved.shared_timbes = list(kept.timbes.filter(pk__in=moved.timbes).values_list("pk", flat=True))
    with comparing(season, actor) as notes:
        if kept.is_guest and not double.is_guest:
            message = _("A guest has no rank, so %(name)s leaves the ranking.")
            notes.append(message % {"name": double})
        if shared:
            message = _("These struck-out games have both, and cannot be brought back: %(games)s.")
            notes.append(message % {"games": "; ".join(game.heading for game in shared)})
        links = [*links_of(season, double), *links_of(season, kept)]
        if double.is_scorer and kept.is_scorer:
            notes.append(_("The scorer's link of %(name)s stops working.") % {"name": double})
            staff.revoke(season, actor, double.scorer_id or 0)
        elif double.scorer and not kept.is_scorer:
            kept.scorer = double.scorer
        double.seats.filter(game__in=shared).update(is_duplicate=True)
        double.seats.update(member=kept)
        rename(season.records.all(), {double.pk: kept})
        kept.timbes.add(*moved.timbes)
        log(season, actor, "member.merged", double=double, name=kept)
        moved.mentions = audit.merge(season, double, kept)
        double.delete()
        kept.namesake = min(kept.namesake, free_number(season.members.all(), kept.name))
        kept.save()
        rename_links(season, links, kept)
        season.raise_closed_version()
    return moved, notes


def _stays_and_goes(kept: str, double: str) -> str:
    message = _("Stays: %(name)s. Goes: %(double)s. The club's organisers can split them again.")
    return message % {"name": kept, "double": double}


def _check_one_person(double: Member, kept: Member, shared: list[Game]) -> None:
    if game := next((game for game in shared if game.state != Game.State.VOID), None):
        message = _("These two played in the same game, so they are two people: %(game)s.")
        raise Refusal("played-together", message % {"game": game.heading})
    playing = Game.objects.filter(state=Game.State.PLAYING)
    game = playing.filter(seats__member=double).first()
    if game and playing.filter(seats__member=kept).exists():
        raise at_another_table(double, game)


def _with_status(member: Member) -> str:
    status = [_("a guest, with no rank") if member.is_guest else _("a member")]
    if not member.is_active:
        status.append(_("no longer plays"))
    return f"{member.full_name} ({listing(status)})"
