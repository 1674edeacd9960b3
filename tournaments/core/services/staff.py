"""Services that give and take away roles in a competition or a club."""

from django.utils import timezone
from django.utils.translation import gettext as _

from ..actions import Actor, Refusal, action
from ..audit import log
from ..models import Desk, Role, Scope, Staff

MAX_STAFF = 1000


@action(Role.ORGANISER)
def invite(scope: Scope, actor: Actor, name: str, role: Role, desk: Desk | None = None) -> Staff:
    if scope.staff.filter(revoked_at=None).count() >= MAX_STAFF:
        message = _("A competition can have %(limit)s staff at most.")
        raise Refusal("too-many-staff", message % {"limit": MAX_STAFF})
    staff = scope.staff.create(name=name, role=role, desk=desk)
    log(scope, actor, "staff.invited", name=staff)
    return staff


@action(Role.ORGANISER, even_if_frozen=True)
def revoke(scope: Scope, actor: Actor, staff_id: int) -> None:
    staff = scope.staff.get(pk=staff_id, user=None)
    if staff.revoked_at:
        return
    staff.revoked_at = timezone.now()
    staff.save()
    log(scope, actor, "staff.revoked", name=staff)
