"""Working out who a request comes from."""

from hashlib import sha256
from typing import cast

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from .actions import Actor
from .models import Club, Competition, Role, Scope, Staff, User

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
    at_it = Q(competition__slug=slug) | Q(club__competitions__slug=slug)
    return revoked_links(request).filter(at_it).last()


def redeem_link(request: HttpRequest, staff: Staff) -> None:
    others = [token for token in request.session.get(SESSION_KEY, []) if token != staff.token]
    request.session.cycle_key()
    request.session[SESSION_KEY] = [*others, staff.token]


def clubs_run(request: HttpRequest, *, by_links: bool = True) -> QuerySet[Club]:
    """Those to which this browser is appointed, and those that grew from all that it organises."""
    clubs = Club.objects.filter(joined_to=None).order_by("name", "pk")
    if (user := account(request)) and user.is_owner:
        return clubs
    held = staff_roles(request).filter(role=Role.ORGANISER)
    held = held if by_links else held.exclude(user=None)
    own, of_the_club = held.exclude(competition=None).values("competition"), Q(club=OuterRef("pk"))
    return clubs.filter(
        Exists(held.filter(of_the_club))
        | Q(is_founded=False)
        & Exists(Competition.objects.filter(of_the_club, pk__in=own))
        & ~Exists(Competition.objects.filter(of_the_club).exclude(pk__in=own))
    )


def actor_for(request: HttpRequest, scope: Scope) -> Actor:
    user = account(request)
    redeemed = request.session.get(SESSION_KEY, [])
    if isinstance(scope, Club):
        club, here = scope, Q(competition__club=scope, role=Role.ORGANISER)
    else:
        club, here = scope.club, Q(competition=scope)
    # An account acts in its own name. On a shared phone, the link opened last says who holds it.
    held = sorted(
        staff_roles(request).filter(here | Q(club=club)),
        key=lambda staff: -redeemed.index(staff.token) if staff.token in redeemed else 1,
    )
    roles = {staff.role for staff in held}
    runs_club = bool(user and user.is_owner) or any(staff.club_id for staff in held)
    is_unappointed = not runs_club
    if runs_club:
        roles.add(Role.ORGANISER)
    elif Role.ORGANISER in roles:
        runs_club = cast(bool, SimpleLazyObject(lambda: _organises_all(request, club)))
    if isinstance(scope, Club) and not runs_club:
        roles.clear()
    return Actor(
        name=(user.username if user else held[0].name) if roles else "",
        roles=frozenset(roles),
        desk_id=next((staff.desk_id for staff in held if staff.desk_id), None),
        user=user,
        retry_key=retry_key(request),
        shown=request.POST.get("shown", ""),
        runs_club=runs_club,
        is_unappointed=is_unappointed,
    )


def _organises_all(request: HttpRequest, club: Club) -> bool:
    """Asked only when it matters, since saving a deal must not wait for it."""
    is_its_only_competition = not club.is_shown
    return is_its_only_competition or clubs_run(request).filter(pk=club.pk).exists()


def retry_key(request: HttpRequest) -> str:
    """A form's key with what was typed: going back and changing the form is no retry."""
    if key := request.headers.get(QUEUE_HEADER):
        return key
    if not request.POST.get("key"):
        return ""
    typed = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return sha256(ascii((request.path, typed, files)).encode()).hexdigest()
