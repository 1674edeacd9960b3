"""Members and guests: adding, changing, merging and erasing them."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import assign, log
from tournaments.core.models import Role, Staff
from tournaments.core.names import name_key
from tournaments.core.services import staff
from tournaments.core.services.competitions import erase_person
from tournaments.records.models import rename
from tournaments.scoring.models import Deal

from ..models import Game, Member, Season
from .checks import check_open

MAX_MEMBERS = 2000


@step
def enrol(season: Season, name: str, *, is_guest: bool = False) -> Member:
    """Store one more person. A namesake gets a number."""
    if season.members.count() >= MAX_MEMBERS:
        message = _("A season can have %(limit)s members and guests at most.")
        raise Refusal("too-many-members", message % {"limit": MAX_MEMBERS})
    return season.members.create(name=name, namesake=_free_number(season, name), is_guest=is_guest)


@action(Role.SCORER)
def add_members(
    season: Season,
    actor: Actor,
    names: Sequence[str],
    *,
    is_guest: bool = False,
    allow_namesakes: bool = False,
) -> list[int]:
    """Add people and return their ids. A scorer may add guests only."""
    check_open(season)
    if not is_guest:
        actor.require(Role.ORGANISER)
    known = {name_key(member.name): member for member in season.members.all()}
    added = []
    for name in names:
        if not allow_namesakes and (twin := known.get(name_key(name))):
            message = _("%(name)s is on the list already. Is this really another person?")
            raise Refusal("likely-duplicate", message % {"name": twin})
        member = known[name_key(name)] = enrol(season, name, is_guest=is_guest)
        log(season, actor, "member.added", name=member)
        added.append(member.pk)
    return added


@action(Role.ORGANISER)
def change_member(
    season: Season, actor: Actor, member_id: int, *, name: str, is_guest: bool, is_active: bool
) -> None:
    check_open(season)
    member = season.members.get(pk=member_id)
    if name != member.name:
        member.namesake = _free_number(season, name)
    changes = assign(member, name=name, is_guest=is_guest, is_active=is_active)
    member.save()
    log(season, actor, "member.changed", changes, name=member)


@action(Role.ORGANISER)
def make_scorer(season: Season, actor: Actor, member_id: int) -> Staff:
    """Give a member the scorer's role, and return it with its link."""
    member = season.members.get(pk=member_id)
    if member.scorer is None or member.scorer.revoked_at:
        member.scorer = staff.invite(season, actor, str(member), Role.SCORER)
        member.save()
    return member.scorer


@action(Role.ORGANISER)
def merge_members(season: Season, actor: Actor, member_id: int, keep_id: int) -> None:
    """Give one entry's games and evenings to the other, and take it off the list."""
    check_open(season)
    double = season.members.exclude(pk=keep_id).get(pk=member_id)
    kept = season.members.get(pk=keep_id)
    together = Game.objects.filter(seats__member=double).filter(seats__member=kept)
    if game := together.exclude(state=Game.State.VOID).first():
        message = _("These two played in the same game, so they are two people: %(game)s.")
        raise Refusal("played-together", message % {"game": game})
    struck_out = list(together.values_list("pk", flat=True))
    season.sheets.filter(game__in=struck_out).delete()
    Game.objects.filter(pk__in=struck_out).delete()
    double.seats.update(member=kept)
    rename(season.records.all(), {double.pk: kept})
    kept.timbes.add(*double.timbes.all())
    if double.scorer and not kept.is_scorer:
        kept.scorer = double.scorer
    log(season, actor, "member.merged", double=double, name=kept)
    audit.merge(season, double, kept)
    double.delete()
    kept.namesake = min(kept.namesake, _free_number(season, kept.name))
    kept.save()


@action(Role.ORGANISER)
def erase_member(season: Season, actor: Actor, member_id: int) -> None:
    """Take a person's name out of the season, even a closed one. The results stand."""
    member = season.members.get(pk=member_id)
    # Earlier links, and any made on the staff page, carry the name too.
    named = Q(name=str(member), role=Role.SCORER, user=None)
    links = season.staff.filter(named | Q(pk=member.scorer_id or 0))
    member.name = _("Former member")
    member.namesake = _free_number(season, member.name)
    member.is_active = False
    member.save()
    for link in links:
        season.audit_entries.filter(actor=link.name).update(actor=str(member))
        Deal.objects.filter(sheet__competition=season, entered_by=link.name).update(
            entered_by=str(member)
        )
        link.name = str(member)
        link.save()
        staff.revoke(season, actor, link.pk)
        audit.erase(season, link)
    erase_person(season, actor, member)


def _free_number(season: Season, name: str) -> int:
    taken = set(season.members.filter(name=name).values_list("namesake", flat=True))
    return min(set(range(1, len(taken) + 2)) - taken)
