"""What anybody may fetch: the privacy notice, the calendar file and the pictures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.core.context import reads_only
from tournaments.core.pages import for_phones
from tournaments.core.public import public_page
from tournaments.registration.models import Event

from .. import privacy
from ..models import Picture

for_good = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)


@public_page(Event)
def privacy_page(request: HttpRequest, event: Event) -> HttpResponse:
    reads_only(request)
    context = {"notice": privacy.notice(event, get_language())}
    return render(request, "publicity/privacy.html", context)


@public_page(Event)
def calendar(request: HttpRequest, event: Event) -> HttpResponse:
    from ..calendar import calendar_file  # Its library takes megabytes that a hall has no use for.

    reads_only(request)
    content = calendar_file(event, for_phones(event.get_absolute_url(), request))
    response = HttpResponse(content, "text/calendar; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{event.slug}.ics") or ""
    return response


@require_safe
@for_good
def picture(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    return HttpResponse(bytes(_find(slug, digest, "for_screen").for_screen), "image/webp")


@require_safe
@for_good
def paper_picture(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    found = _find(slug, digest, "for_paper")
    return HttpResponse(bytes(found.for_paper), found.paper_type)


def _find(slug: str, digest: str, field: str) -> Picture:
    """Two sponsors may have the same logo."""
    alike = Picture.objects.filter(event__slug=slug, digest=digest)
    return get_object_or_404(alike.only(field)[:1])
