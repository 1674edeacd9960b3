"""Members and guests: adding, changing, merging and erasing them."""

from collections.abc import Sequence

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core import audit, staff
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role, Staff
from tournaments.core.names import name_key

from ..models import Game, Member, Season
from .checks import check_open

MAX_MEMBERS = 2000


def enrol(season: Season, name: str, *, is_guest: bool = False) -> Member:
    """Store one more person, as a step of an action. A namesake gets a number."""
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
    if not is_guest and not actor.is_organiser:
        raise Refusal("not-allowed", _("Your role does not allow this."))
    known = {name_key(member.name): member for member in season.members.all()}
    added = []
    for name in names:
        if not allow_namesakes and (twin := known.get(name_key(name))):
            message = _("%(name)s is on the list already. Is this really another person?")
            raise Refusal("likely-duplicate", message % {"name": twin})
        member = known[name_key(name)] = enrol(season, name, is_guest=is_guest)
        log(season, actor, gettext_noop("Added to the list: %(name)s."), name=member)
        added.append(member.pk)
    return added


@action(Role.ORGANISER)
def change_member(
    season: Season, actor: Actor, member_id: int, *, name: str, is_guest: bool, is_active: bool
) -> None:
    check_open(season)
    member = get_object_or_404(season.members, pk=member_id)
    if name != member.name:
        member.name, member.namesake = name, _free_number(season, name)
    member.is_guest, member.is_active = is_guest, is_active
    member.save()
    log(season, actor, gettext_noop("Changed the details: %(name)s."), name=member)


@action(Role.ORGANISER)
def make_scorer(season: Season, actor: Actor, member_id: int) -> Staff:
    """Give a member the scorer's role, and return the post with its link."""
    member = get_object_or_404(season.members, pk=member_id)
    if member.scorer is None or member.scorer.revoked_at:
        member.scorer = staff.invite(season, actor, str(member), Role.SCORER)
        member.save()
    return member.scorer


@action(Role.ORGANISER)
def merge_members(season: Season, actor: Actor, member_id: int, keep_id: int) -> None:
    """Give one entry's games and evenings to the other, and take it off the list."""
    check_open(season)
    double = get_object_or_404(season.members.exclude(pk=keep_id), pk=member_id)
    kept = get_object_or_404(season.members, pk=keep_id)
    together = Game.objects.filter(seats__member=double).filter(seats__member=kept)
    if game := together.exclude(state=Game.State.VOID).first():
        message = _("These two played in the same game, so they are two people: %(game)s.")
        raise Refusal("played-together", message % {"game": game})
    Game.objects.filter(pk__in=list(together.values_list("pk", flat=True))).delete()
    double.seats.update(member=kept)
    double.mentions.update(member=kept)
    kept.timbes.add(*double.timbes.all())
    if double.scorer and not kept.is_scorer:
        kept.scorer = double.scorer
    message = gettext_noop("Merged two people: %(double)s is now %(name)s.")
    log(season, actor, message, double=double, name=kept)
    audit.merge(season, double, kept)
    double.delete()
    kept.namesake = min(kept.namesake, _free_number(season, kept.name))
    kept.save()


@action(Role.ORGANISER)
def erase_member(season: Season, actor: Actor, member_id: int) -> None:
    """Take a person's name out of the season, even a closed one. The results stand."""
    member = get_object_or_404(season.members, pk=member_id)
    # Earlier links, and any made on the staff page, carry the name too.
    named = Q(name=str(member), role=Role.SCORER, user=None)
    posts = season.staff.filter(named | Q(pk=member.scorer_id or 0))
    member.name = _("Former member")
    member.namesake = _free_number(season, member.name)
    member.is_active = False
    member.save()
    for mention in member.mentions.select_related("record"):
        mention.record.rename(mention.position, str(member))
    for post in posts:
        season.audit_entries.filter(actor=post.name).update(actor=str(member))
        post.name = str(member)
        post.save()
        staff.revoke(season, actor, post.pk)
        audit.erase(season, post)
    audit.erase(season, member)
    log(season, actor, gettext_noop("Erased a person's details: %(name)s."), name=member)


def _free_number(season: Season, name: str) -> int:
    taken = set(season.members.filter(name=name).values_list("namesake", flat=True))
    return min(set(range(1, len(taken) + 2)) - taken)
