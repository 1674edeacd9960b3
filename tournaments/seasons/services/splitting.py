"""Parting two people who were taken for one."""

from collections.abc import Collection

from django.db.models import Count
from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Role
from tournaments.core.names import listing
from tournaments.records.models import rename
from tournaments.scoring.models import Deal

from ..models import Game, Member, Merger, Person, Season
from . import people
from .checks import stale
from .members import enrol
from .merging import Moved
from .naming import rename_member
from .previews import agree, comparing, in_season


@action(Role.ORGANISER)
def undo_merge(club: Club, actor: Actor, merger_id: int, consent: Consent | None = None) -> None:
    """The duplicate gets back what they had. Games entered since stay with their entry."""
    if (merger := Merger.objects.filter(person__club=club, pk=merger_id).first()) is None:
        raise stale()
    kept, notes = merger.person, []
    by_initials = merger.had_initials or bool(kept.initials)
    other = merger.double or people.new_person(club, merger.name, by_initials=by_initials)
    other.former_ids += merger.former_ids
    kept.former_ids = [pk for pk in kept.former_ids if pk not in merger.former_ids]
    if merger.was_first and kept.name == other.name:
        _change_numbers(club, actor, kept, other)
    Person.objects.bulk_update([kept, other], ["former_ids"])
    own = {member.season_id: member for member in people.members_of(kept)}
    for moved in (Moved(**each) for each in merger.seasons):
        # The entry may have gone to somebody else since, with another split.
        holder = Member.objects.filter(pk=moved.member, person__is_erased=False).first()
        if (member := holder or own.get(moved.season)) is None:
            continue
        if moved.was_alone:
            _hand_over(member.season, actor, member, other, moved.name)
        else:
            notes += in_season(
                member.season, _give_back(member.season, actor, member, other, moved)
            )
    kept.past_titles.filter(pk__in=merger.past_titles).update(person=other)
    kept.mergers.filter(pk__in=merger.earlier).update(person=other)
    audit.attribute(club, merger.mentions, other)
    merger.delete()
    _conclude(club, actor, kept, other, notes, consent)


@action(Role.ORGANISER)
def split(
    club: Club,
    actor: Actor,
    person_id: int,
    name: str,
    member_ids: Collection[int],
    title_ids: Collection[int] = (),
    consent: Consent | None = None,
) -> None:
    """Give whole seasons, and titles, to a new person of that name."""
    kept = club.people.get(pk=person_id)
    members = [member for member in people.members_of(kept) if member.pk in member_ids]
    titles = kept.past_titles.filter(pk__in=title_ids)
    if len(members) + len(titles) < len({*member_ids}) + len({*title_ids}):
        raise stale()
    other = people.new_person(club, name, by_initials=bool(kept.initials))
    for member in members:
        _hand_over(member.season, actor, member, other, name)
    titles.update(person=other)
    _conclude(club, actor, kept, other, [], consent)


@step
def _change_numbers(club: Club, actor: Actor, kept: Person, other: Person) -> None:
    """The duplicate was the first of their name, and is so again."""
    numbers = sorted([kept.namesake, other.namesake])
    club.people.filter(pk=other.pk).update(namesake=0)  # No two may have one number meanwhile.
    other.namesake, kept.namesake = numbers
    if kept.initials:  # Then the other has some too.
        other.initials, kept.initials = sorted([kept.initials, other.initials])
    for person in (kept, other):
        people.rename(club, actor, person, "", by_initials=bool(person.initials))


def _conclude(
    club: Club, actor: Actor, kept: Person, other: Person, notes: list[str], consent: Consent | None
) -> None:
    years = {person: people.years_of(person) for person in (kept, other)}
    if not all(years.values()):
        raise Refusal("nothing-to-split", _("Each of the two must have a season or a title."))
    log(club, actor, "person.split", name=kept, other=other)
    message = _("%(name)s will have: %(years)s.")
    parts = [message % {"name": p.full_name, "years": listing(own)} for p, own in years.items()]
    agree(consent, [_("They become two people."), *parts, *notes])


@step
def _hand_over(season: Season, actor: Actor, member: Member, person: Person, name: str) -> None:
    member.person = person
    rename_member(season, actor, member, name)
    audit.erase(season, member)  # The log had the other's name, out of reach of their erasure.


@step
def _give_back(
    season: Season, actor: Actor, kept: Member, person: Person, moved: Moved
) -> list[str]:
    with comparing(season, actor) as notes:
        other = season.members.filter(person=person).first()
        if other is None:
            other = enrol(season, moved.name, is_guest=moved.is_guest, person=person)
            other.is_active = moved.is_active
            rename_member(season, actor, other, moved.name)
        counting = kept.seats.filter(game__state=Game.State.FINISHED)
        places = counting.values_list("pk", "game__timba", "game__number")
        corrected = [seat for seat, *game in places if game in moved.games]
        seats = kept.seats.filter(pk__in=moved.seats + corrected).exclude(game__seats__member=other)
        games = dict(seats.values_list("pk", "game"))
        kept.seats.filter(pk__in=games).update(member=other)
        # A struck-out game that had both can be brought back again.
        once = other.seats.values("game").annotate(seats=Count("pk")).filter(seats=1).order_by()
        other.seats.filter(game__in=once.values("game")).update(is_duplicate=False)
        theirs = Deal.objects.filter(sheet__game__in=games.values()).values("record")
        alone = season.records.filter(pk__in=theirs)
        rename(alone.exclude(pk__in=_records_of(kept)), {kept.pk: other})
        other.timbes.add(*season.timbes.filter(pk__in=moved.timbes))
        still_played = Game.objects.filter(seats__member=kept).values_list("timba", flat=True)
        kept.timbes.remove(*set(moved.timbes) - {*moved.shared_timbes, *still_played})
        audit.attribute(season, moved.mentions, other)
        log(season, actor, "person.split", name=kept, other=other)
        season.raise_closed_version()
    return notes


def _records_of(member: Member) -> list[int]:
    deals = Deal.objects.filter(sheet__game__seats__member=member).exclude(record=None)
    return list(deals.values_list("record", flat=True))
