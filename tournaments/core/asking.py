"""The page that shows a change's consequences, and sends the change again with consent."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.db.models import TextChoices
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from .access import QUEUE_HEADER
from .actions import Actor
from .consent import Consent, ConsentNeeded
from .forms import MAX_REASON, LineField
from .models import Role, Scope
from .pages import View, acknowledge, go_back, page, previous_page

NOT_RESENT = {"csrfmiddlewaretoken", "key", "next"}
LONGEST_REMINDER = 1000


class ConsentForm(forms.Form):
    prefix = "consent"

    signature = forms.CharField(widget=forms.HiddenInput, required=False)
    remedy = forms.CharField(label=_("Your ruling"), widget=forms.RadioSelect)
    reason = LineField(label=_("Reason"), help_text=_("Only staff see it."), max_length=MAX_REASON)


def consent_in(request: HttpRequest) -> Consent:
    """As much as was given. The service asks again if that is not enough."""
    form = ConsentForm(request.POST)
    form.is_valid()
    return Consent(**form.cleaned_data)


def warns_first(view: View) -> View:
    @wraps(view)
    def serve(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except ConsentNeeded as needed:
            return ask(request, needed)

    return serve


def asks_first(view: View) -> View:
    """As `warns_first`, and repeats the consequences afterwards: there are people to tell."""
    warning = warns_first(view)

    @wraps(view)
    def serve(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        response = warning(request, *args, **kwargs)
        if response.status_code == HTTPStatus.FOUND and "consent-shown" in request.POST:
            outcome = request.POST.getlist(f"consent-outcome-{consent_in(request).remedy}")
            agreed = "\n".join(["", *(outcome or request.POST.getlist("consent-shown"))])
            messages.warning(
                request, _("You agreed to this: %(what)s") % {"what": agreed[:LONGEST_REMINDER]}
            )
        return response

    return serve


def asking_button(
    model: type[Scope], service: Callable[..., object], role: Role, then: str = ""
) -> View:
    """As `pages.button`, for a service that takes a `consent`."""

    @page(model, role)
    @require_POST
    @asks_first
    def press(request: HttpRequest, scope: Scope, actor: Actor, **kwargs: object) -> HttpResponse:
        service(scope, actor, **kwargs, consent=consent_in(request))
        return redirect(then, scope.slug) if then else go_back(request)

    return press


def ask(request: HttpRequest, needed: ConsentNeeded, **instead: str) -> HttpResponse:
    """`instead` replaces posted fields, for what came as a file and cannot be sent again."""
    if QUEUE_HEADER in request.headers:  # A queue has nobody at hand to ask.
        lead = _("Nothing has been saved yet. This is what would follow:")
        return acknowledge(request, "refused", " ".join([str(lead), *needed.consequences]))
    needed.__traceback__ = None  # Or the form's errors would keep all that the action had read.
    signature = consent_in(request).signature
    was_asked = signature == needed.signature
    form = ConsentForm(request.POST if was_asked else None)
    form.fields["remedy"].widget.choices = [
        (each.value, _choice(each, needed)) for each in needed.remedies
    ]
    sent = dict(request.POST.lists()) | {name: [value] for name, value in instead.items()}
    context = {
        "needed": needed,
        "has_changed": signature and not was_asked,
        "form": form,
        "back": previous_page(request),
        "resent": [
            (name, value)
            for name, values in sent.items()
            if name not in NOT_RESENT and not name.startswith("consent-")
            for value in values
        ]
        + [
            (f"consent-outcome-{remedy}", line)
            for remedy, lines in needed.outcomes.items()
            for line in lines
        ],
    }
    return render(request, "components/consent.html", context)


def _choice(remedy: TextChoices, needed: ConsentNeeded) -> str:
    lines = format_html_join("", "<br>{}", zip(needed.outcomes.get(remedy, ())))
    return format_html("<span><strong>{}</strong>{}</span>", remedy.label, lines)
