"""The page that begins a club, or a competition of any kind."""

from collections.abc import Callable

from django.db.models import Q
from django.forms import BaseForm, ModelChoiceField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _

from ..access import account, clubs_run, retry_key
from ..models import Role, Scope
from ..pages import form_page
from ..services.competitions import create_once


def create_page(
    request: HttpRequest, form: BaseForm, service: Callable[..., Scope], **context: object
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


def with_clubs(request: HttpRequest, form: BaseForm) -> BaseForm:
    """Offer a choice of club, but only to somebody who has one or comes from one."""
    wish = request.GET.get("club", "")
    if clubs := clubs_run(request).filter(Q(is_shown=True) | Q(slug=slugify(wish))):
        chosen = [club for club in clubs if club.slug == wish or len(clubs) == 1]
        form.fields["club"] = ModelChoiceField(
            clubs,
            label=_("Club"),
            to_field_name="slug",
            initial=next(iter(chosen), None),
            empty_label=_("None: it stands alone"),
            required=False,
        )
        form.order_fields(["name", "club"])
    return form
