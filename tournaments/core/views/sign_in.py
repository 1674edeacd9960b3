"""Pages with which somebody gets into their own account, and changes it."""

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
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from .. import access, addresses, mail_server
from ..models import AccountLink, User
from ..pages import form_page, posted
from ..returning import NOT_DONE, signed_in
from ..services import accounts

MODEL_BACKEND = "django.contrib.auth.backends.ModelBackend"
EMAIL_HELP = gettext_lazy("Only for resetting a forgotten password.")


class NewAccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": gettext_lazy("One word. It stands beside your actions in the log."),
            "email": EMAIL_HELP,
        }


class SignInForm(AuthenticationForm):
    # Unlike Django's own field, this refuses a name too long for the record of failed attempts.
    username = UsernameField(max_length=150, widget=forms.TextInput({"autofocus": True}))

    def clean_username(self) -> str:
        return accounts.spelling_of(self.cleaned_data["username"])


class ForgottenForm(forms.Form):
    email = forms.EmailField(label=gettext_lazy("Email"), max_length=254)


class EmailForm(forms.ModelForm[User]):
    """Whoever can set the address can reset the password, so it asks for that."""

    current_password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ["email"]
        help_texts = {"email": EMAIL_HELP}

    def clean_current_password(self) -> None:
        if not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your password."))


class SignIn(LoginView):
    template_name = "core/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, not_done=self.not_done(), revoked=self.revoked())

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if notice := self.not_done():
            messages.warning(self.request, notice)
        return super().form_valid(form)

    def not_done(self) -> str:
        if NOT_DONE not in self.request.GET:
            return ""
        return _("Your sign-in had ended, so nothing was done. Do it again once you are signed in.")

    def revoked(self) -> object:
        """The revoked link with which this browser tried to reach a competition's page."""
        parts = self.get_redirect_url().split("/")[:10]
        named = Q(competition__slug__in=parts) | Q(club__competitions__slug__in=parts)
        return access.revoked_links(self.request).filter(named | Q(club__slug__in=parts)).last()


class ChangePassword(SuccessMessageMixin[Any], PasswordChangeView):
    template_name = "components/form_page.html"
    success_url = reverse_lazy("core:mine")
    title = gettext_lazy("Change your password")
    success_message = gettext_lazy("Your password is changed, and other devices are signed out.")


@signed_in
@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    form, back = EmailForm(posted(request), instance=access.account(request)), reverse("core:mine")

    def save() -> HttpResponse:
        form.instance.save(update_fields=["email"])
        messages.success(request, _("Saved."))
        return redirect(back)

    return form_page(request, form, save, title=_("Change your email"), back=back)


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
    context = {"command": settings.COMMAND, "is_hosted": settings.IS_HOSTED}
    # Without a fixed address, the mailed link would lead wherever the request claimed to be.
    if not (mail_server.current() and addresses.site()):
        return render(request, "core/forgotten.html", context)
    form = ForgottenForm(posted(request))

    def save() -> HttpResponse:
        accounts.request_reset(form.cleaned_data["email"])
        messages.success(request, _("If an account has this address, a link is on its way."))
        return redirect("core:sign-in")

    return form_page(request, form, save, "core/forgotten.html", **context)
