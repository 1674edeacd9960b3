"""Working out who a request comes from."""

from hashlib import sha256

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from .actions import Actor
from .models import Competition, Role, Staff, User

SESSION_KEY = "staff"
QUEUE_HEADER = "X-Queue-Key"


def account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def staff_roles(request: HttpRequest) -> QuerySet[Staff]:
    """The roles that this browser holds, by its account or by the links that it has redeemed."""
    held = Q(token__in=request.session.get(SESSION_KEY, []))
    if user := account(request):
        held |= Q(user=user)
    return Staff.objects.filter(held, revoked_at=None)


def revoked_links(request: HttpRequest) -> QuerySet[Staff]:
    """The links that this browser once held."""
    held = Staff.objects.filter(token__in=request.session.get(SESSION_KEY, []))
    return held.exclude(revoked_at=None)


def revoked_link(request: HttpRequest, slug: str) -> Staff | None:
    return revoked_links(request).filter(competition__slug=slug).last()


def redeem_link(request: HttpRequest, staff: Staff) -> None:
    others = [token for token in request.session.get(SESSION_KEY, []) if token != staff.token]
    request.session.cycle_key()
    request.session[SESSION_KEY] = [*others, staff.token]


def actor_for(request: HttpRequest, competition: Competition) -> Actor:
    user = account(request)
    redeemed = request.session.get(SESSION_KEY, [])
    # An account acts in its own name. On a shared phone, the link opened last says who holds it.
    held = sorted(
        staff_roles(request).filter(competition=competition),
        key=lambda staff: -redeemed.index(staff.token) if staff.token in redeemed else 1,
    )
    roles = {staff.role for staff in held}
    if user and user.is_owner:
        roles.add(Role.ORGANISER)
    return Actor(
        name=(user.username if user else held[0].name) if roles else "",
        roles=frozenset(roles),
        desk_id=next((staff.desk_id for staff in held if staff.desk_id), None),
        user=user,
        retry_key=retry_key(request),
        shown=request.POST.get("shown", ""),
    )


def retry_key(request: HttpRequest) -> str:
    """A form's key with what was typed: going back and changing the form is no retry."""
    if key := request.headers.get(QUEUE_HEADER):
        return key
    if not request.POST.get("key"):
        return ""
    typed = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return sha256(ascii((request.path, typed, files)).encode()).hexdigest()
