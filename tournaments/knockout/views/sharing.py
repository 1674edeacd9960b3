"""What people take away from an event's pages: pictures to share, and a report for the press."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.core.actions import Actor
from tournaments.core.names import listing
from tournaments.core.pages import for_phones, page
from tournaments.core.public import public_page
from tournaments.publicity.state import publicity_of
from tournaments.registration.models import Event

from .. import report
from ..state import current_day, placings


@page(Event)
@require_safe
def event_picture(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    if event.status == Event.Status.FINISHED and (champion := current_day(event).champion):
        return _picture(event, _("Champion"), champion.name, event.name)
    if event.status == Event.Status.CANCELLED:
        return _picture(event, _("The tournament is cancelled"), event.name)
    return _picture(event, _("Cūkas tournament"), event.name)


@page(Event)
@require_safe
def player_picture(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    """Their place once there is one, and until then that they play."""
    day = current_day(event)
    entry = day.by_number.get(number)
    if entry is None or not day.is_listed(entry):
        raise Http404
    if rank := day.final_ranks.get(entry.pk):
        facts = {"number": rank, "total": len(day.final_ranks)}
        feat = _("Champion") if rank == 1 else _("Place %(number)s of %(total)s") % facts
    else:
        feat = _("Cūkas tournament")
    return _picture(event, feat, entry.name, event.name)


@public_page(Event)
def report_page(request: HttpRequest, event: Event) -> HttpResponse:
    day = current_day(event)
    if not day.champion:
        return redirect(event)
    places, sponsors = placings(day), listing(each for each, _logo in publicity_of(event).sponsors)
    address = for_phones(event.get_absolute_url(), request)
    own, reports = translation.get_language(), []
    for language in sorted(dict(settings.LANGUAGES), key=lambda code: code != own):
        with translation.override(language):
            paragraphs = [
                report.headline(day),
                report.report(day, places),
                sponsors and f"{_('Sponsors')}: {sponsors}.",
                address and f"{_('Results')}: {address}",
                event.contact and f"{_('Contact')}: {event.contact}",
            ]
        reports.append((language, "\n\n".join(filter(None, paragraphs))))
    return render(request, "knockout/report.html", {"day": day, "reports": reports})


def _picture(event: Event, *texts: str) -> HttpResponse:
    from tournaments.publicity import preview  # A hall's server is spared the import of Pillow.

    picture = preview.draw(event, *texts)
    return HttpResponse(picture, "image/jpeg", headers={"Cache-Control": "max-age=300"})
