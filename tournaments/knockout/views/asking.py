"""The page that shows a change's consequences, and sends the change again with consent."""

from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from tournaments.core.pages import View, previous_page

from ..forms import ConsentForm
from ..services.consent import Consent, ConsentNeeded

NOT_RESENT = {"csrfmiddlewaretoken", "key", "next"}


def consent_in(request: HttpRequest) -> Consent:
    return ConsentForm(request.POST).consent()


def asks_first(view: View) -> View:
    @wraps(view)
    def serve(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except ConsentNeeded as needed:
            return ask(request, needed)

    return serve


def ask(request: HttpRequest, needed: ConsentNeeded, **instead: str) -> HttpResponse:
    """`instead` replaces posted fields, for what came as a file and cannot be sent again."""
    was_asked = consent_in(request).signature == needed.signature
    sent = dict(request.POST.lists()) | {name: [value] for name, value in instead.items()}
    context = {
        "needed": needed,
        "form": ConsentForm(request.POST if was_asked else None, needed.remedies),
        "back": previous_page(request),
        "resent": [
            (name, value)
            for name, values in sent.items()
            if name not in NOT_RESENT and not name.startswith("consent-")
            for value in values
        ],
    }
    return render(request, "knockout/consent.html", context)
