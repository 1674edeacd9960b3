"""Pages that make, recover and close the site's accounts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import (
    AuthenticationForm,
    SetPasswordForm,
    UserCreationForm,
    UsernameField,
)
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import access
from ..actions import Refusal
from ..forms import LineField
from ..models import AccountLink, User
from ..pages import View, acknowledge, form_page, posted
from ..returning import NOT_DONE, explains_buttons, signed_in
from ..services import accounts

MODEL_BACKEND = "django.contrib.auth.backends.ModelBackend"


class NewAccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": gettext_lazy("One word. It stands beside your actions in the log."),
            "email": gettext_lazy("Only for resetting a forgotten password."),
        }


class SignInForm(AuthenticationForm):
    # Unlike Django's own field, this refuses a name too long for the record of failed attempts.
    username = UsernameField(max_length=150, widget=forms.TextInput({"autofocus": True}))


class SignIn(LoginView):
    template_name = "core/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, not_done=self.not_done())

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if notice := self.not_done():
            messages.warning(self.request, notice)
        return super().form_valid(form)

    def not_done(self) -> str:
        if NOT_DONE not in self.request.GET:
            return ""
        return _("Your sign-in had ended, so nothing was done. Do it again once you are signed in.")


class ForgottenForm(forms.Form):
    email = forms.EmailField(label=gettext_lazy("Email"), max_length=254)


class InviteForm(forms.Form):
    name = LineField(label=gettext_lazy("Name"), max_length=80)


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


@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    link = AccountLink.usable().filter(token=token).first()
    if link is None:
        return render(request, "core/dead_link.html", status=404)
    form = (
        SetPasswordForm(link.user, posted(request))
        if link.user
        else NewAccountForm(posted(request))
    )

    def save() -> HttpResponse:
        login(request, accounts.redeem(link, form.save(commit=False)), MODEL_BACKEND)
        return redirect("core:mine")

    if link.user:
        title = _("Choose a new password: %(name)s") % {"name": link.user.username}
    else:
        title = _("Make the owner's account") if link.makes_owner else _("Make your account")
    return form_page(request, form, save, title=title, verb=_("Save and sign in"))


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    context = {"command": settings.COMMAND}
    # Without a fixed address, the mailed link would lead wherever the request claimed to be.
    if not (settings.EMAIL_HOST and settings.SITE_URL):
        return render(request, "core/forgotten.html", context)
    form = ForgottenForm(posted(request))

    def save() -> HttpResponse:
        accounts.request_reset(form.cleaned_data["email"])
        messages.success(request, _("If an account has this address, a link is on its way."))
        return redirect("core:sign-in")

    return form_page(request, form, save, "core/forgotten.html", **context)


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
@require_POST
def close_account(request: HttpRequest, user_id: int) -> HttpResponse:
    def close() -> None:
        accounts.close(get_object_or_404(User, pk=user_id, is_owner=False))
        messages.success(request, _("The account is closed. Its competitions remain."))

    return _change(request, close)


@owner_only
@require_POST
def reopen_account(request: HttpRequest, user_id: int) -> HttpResponse:
    return _change(request, lambda: User.objects.filter(pk=user_id).update(is_active=True))


@owner_only
@require_POST
def revoke_link(request: HttpRequest, link_id: int) -> HttpResponse:
    return _change(request, AccountLink.objects.filter(pk=link_id).delete)


def _change(request: HttpRequest, change: Callable[[], object]) -> HttpResponse:
    """Make a change once. It leads to the list of accounts, at the link if it made one."""
    owner, page = access.account(request), reverse("core:accounts")
    assert owner, "the view requires a sign-in"

    def lead_on() -> str:
        made = change()
        return f"{page}#link-{made.pk}" if isinstance(made, AccountLink) else page

    try:
        return redirect(accounts.once(owner, access.retry_key(request), lead_on))
    except Refusal as refusal:
        return acknowledge(request, "refused", refusal.message, page)
