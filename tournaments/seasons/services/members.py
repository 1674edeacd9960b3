"""Members and guests: adding, changing and erasing them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Role, Staff
from tournaments.core.names import name_key
from tournaments.core.services import staff
from tournaments.core.services.competitions import erase_person

from ..models import Member, Season
from .checks import check_open
from .merging import merge_members as merge_members
from .naming import free_number, links_of, rename_links
from .previews import previewing

MAX_MEMBERS = 2000


@step
def enrol(season: Season, name: str, *, is_guest: bool = False) -> Member:
    """Store one more person. A namesake gets a number."""
    if season.members.count() >= MAX_MEMBERS:
        message = _("A season can have %(limit)s members and guests at most.")
        raise Refusal("too-many-members", message % {"limit": MAX_MEMBERS})
    return season.members.create(name=name, namesake=free_number(season, name), is_guest=is_guest)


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
    season: Season,
    actor: Actor,
    member_id: int,
    *,
    name: str,
    is_guest: bool,
    is_active: bool,
    consent: Consent | None = None,
) -> None:
    check_open(season)
    member = season.members.get(pk=member_id)
    links = links_of(season, member)
    if name != member.name:
        member.namesake = free_number(season, name)
    with previewing(season, actor, consent):
        changes = assign(member, name=name, is_guest=is_guest, is_active=is_active)
        member.save()
        rename_links(season, links, member)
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
def erase_member(season: Season, actor: Actor, member_id: int) -> None:
    """Take a person's name out of the season, even a closed one. The results stand."""
    member = season.members.get(pk=member_id)
    links = links_of(season, member)
    member.name = _("Former member")
    member.namesake = free_number(season, member.name, but=member)
    member.is_active = False
    member.save()
    rename_links(season, links, member)
    for link in links:
        staff.revoke(season, actor, link.pk)
        audit.erase(season, link)
    erase_person(season, actor, member)
