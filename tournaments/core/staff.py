"""Services that give and take away roles in a competition."""

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from .actions import Actor, Refusal, action
from .audit import log
from .models import Competition, Desk, Role, Staff

MAX_STAFF = 1000


def roles_of(competition: Competition) -> list[Role]:
    if competition.is_event:
        return [Role.REFEREE, Role.DESK, Role.ORGANISER]
    return [Role.SCORER, Role.ORGANISER]


@action(Role.ORGANISER)
def invite(
    competition: Competition, actor: Actor, name: str, role: Role, desk: Desk | None = None
) -> Staff:
    if competition.staff.filter(revoked_at=None).count() >= MAX_STAFF:
        message = _("A competition can have %(limit)s staff at most.")
        raise Refusal("too-many-staff", message % {"limit": MAX_STAFF})
    staff = competition.staff.create(name=name, role=role, desk=desk)
    log(competition, actor, gettext_noop("Invited to the staff: %(name)s."), name=staff)
    return staff


@action(Role.ORGANISER)
def revoke(competition: Competition, actor: Actor, staff_id: int) -> None:
    staff = get_object_or_404(competition.staff, pk=staff_id, user=None)
    staff.revoked_at = timezone.now()
    staff.save()
    log(competition, actor, gettext_noop("Revoked a staff link: %(name)s."), name=staff)
