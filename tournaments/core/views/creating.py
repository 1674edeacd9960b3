"""The page that begins a competition of any kind."""

from collections.abc import Callable

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..access import account, retry_key
from ..models import Competition, Role
from ..pages import form_page
from ..services.competitions import create_once


def create_page(
    request: HttpRequest, form: BaseForm, service: Callable[..., Competition], **context: object
) -> HttpResponse:
    """For a signed-in account. `service` takes `founder` and the form's fields."""
    founder = account(request)
    assert founder, "the view requires a sign-in"

    def save() -> HttpResponse:
        made = create_once(
            founder, retry_key(request), lambda: service(founder=founder, **form.cleaned_data)
        )
        return redirect(made.workplace(Role.ORGANISER))

    return form_page(request, form, save, **context)  # type: ignore[arg-type]
