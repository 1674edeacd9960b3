"""The owner's pages for the site's accounts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import access
from ..actions import Refusal
from ..forms import LineField
from ..models import AccountLink, Role, Staff, User
from ..pages import View, acknowledge, form_page, posted
from ..returning import explains_buttons, signed_in
from ..services import accounts


class InviteForm(forms.Form):
    name = LineField(label=gettext_lazy("Name"), max_length=80)


class LinksField(forms.ModelMultipleChoiceField[Staff]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        """A link that has been revoked meanwhile is no error."""
        return [link for link in self.queryset or () if str(link.pk) in value]

    def label_from_instance(self, link: Staff) -> str:
        return f"{link.scope}: {link} ({link.desk or link.get_role_display()})"


class ClosingForm(forms.Form):
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        if links := accounts.links_known_to(user):
            self.fields["links"] = LinksField(
                links,
                label=_("Revoke these links too"),
                help_text=_("This account may have a copy of any link of its competitions."),
                initial=[link.pk for link in links if link.role == Role.ORGANISER],
                required=False,
            )


def owner_only(view: View) -> View:
    @signed_in
    @never_cache
    @explains_buttons
    @wraps(view)
    def serve(request: HttpRequest, **kwargs: object) -> HttpResponseBase:
        user = access.account(request)
        if not (user and user.is_owner):
            raise PermissionDenied
        return view(request, **kwargs)

    return serve


@owner_only
def account_list(request: HttpRequest) -> HttpResponse:
    form = InviteForm(posted(request))

    def save() -> HttpResponse:
        return _change(request, lambda: AccountLink.objects.create(**form.cleaned_data))

    users = User.objects.order_by("-is_active", "username")
    links = AccountLink.usable().filter(makes_owner=False).order_by("-pk")
    return form_page(request, form, save, "core/accounts.html", users=users, links=links)


@owner_only
@require_POST
def reset_account(request: HttpRequest, user_id: int) -> HttpResponse:
    return _change(request, lambda: accounts.reset_link(get_object_or_404(User, pk=user_id)))


@owner_only
def close_account(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id, is_owner=False)
    form = ClosingForm(user, posted(request))

    def close() -> None:
        accounts.close(_owner(request), user, form.cleaned_data.get("links", ()))
        messages.success(request, _("The account is closed. Its competitions remain."))

    return form_page(
        request,
        form,
        lambda: _change(request, close),
        title=f"{_('Close the account')}: {user.username}",
        intro=_("It is signed out on every device. You can reopen it later."),
        verb=_("Close the account"),
        style="danger",
        back=reverse("core:accounts"),
    )


@owner_only
@require_POST
def reopen_account(request: HttpRequest, user_id: int) -> HttpResponse:
    return _change(request, lambda: accounts.reopen(get_object_or_404(User, pk=user_id)))


@owner_only
@require_POST
def revoke_link(request: HttpRequest, link_id: int) -> HttpResponse:
    return _change(request, AccountLink.objects.filter(pk=link_id).delete)


def _owner(request: HttpRequest) -> User:
    owner = access.account(request)
    assert owner, "the view requires a sign-in"
    return owner


def _change(request: HttpRequest, change: Callable[[], object]) -> HttpResponse:
    """Make a change once. It leads to the list of accounts, at the link if it made one."""
    owner, page = _owner(request), reverse("core:accounts")

    def lead_on() -> str:
        made = change()
        return f"{page}#link-{made.pk}" if isinstance(made, AccountLink) else page

    try:
        return redirect(accounts.once(owner, access.retry_key(request), lead_on))
    except Refusal as refusal:
        return acknowledge(request, "refused", refusal.message, page)
