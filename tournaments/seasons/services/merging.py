"""Joining two entries of the list that are one person."""

from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.core.names import listing
from tournaments.core.services import staff
from tournaments.records.models import rename

from ..models import Game, Member, Season
from .checks import check_open
from .naming import free_number, links_of, rename_links
from .playing import at_another_table
from .previews import previewing


@action(Role.ORGANISER)
def merge_members(
    season: Season, actor: Actor, member_id: int, keep_id: int, consent: Consent | None = None
) -> None:
    """Give one entry's games and evenings to the other, whose name and status stay."""
    check_open(season)
    double = season.members.exclude(pk=keep_id).get(pk=member_id)
    kept = season.members.get(pk=keep_id)
    shared = list(Game.objects.filter(seats__member=double).filter(seats__member=kept).distinct())
    _check_one_person(double, kept, shared)
    with previewing(season, actor, consent) as notes:
        message = _("Stays: %(name)s. Goes: %(double)s. This cannot be undone.")
        notes.append(message % {"name": _with_status(kept), "double": _with_status(double)})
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
        kept.timbes.add(*double.timbes.all())
        log(season, actor, "member.merged", double=double, name=kept)
        audit.merge(season, double, kept)
        double.delete()
        kept.namesake = min(kept.namesake, free_number(season, kept.name))
        kept.save()
        rename_links(season, links, kept)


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
    return f"{member} ({listing(status)})"
