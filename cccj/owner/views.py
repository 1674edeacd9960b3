"""The owner's pages."""

import sys
from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cccj import network
from cccj.phones import Phones
from tournaments.core import addresses, mail_server
from tournaments.core.actions import Refusal
from tournaments.core.limits import limit_hourly
from tournaments.core.pages import acknowledge, form_page, posted
from tournaments.core.views.accounts import owner_only

from . import mail_trial, readiness
from .forms import MailForm

MAX_TESTS_IN_AN_HOUR = 30


@owner_only
def site(request: HttpRequest) -> HttpResponse:
    context = _mail_facts()
    if not settings.IS_HOSTED and (phones := Phones.running):
        names = network.adapter_names()
        context |= {
            "phones": phones,
            "choices": [(host, names.get(host, "")) for host in phones.hosts],
            "is_address_fixed": bool(settings.SITE_URL),
        }
    return render(request, "owner/site.html", context)


@owner_only
@require_POST
def let_phones_in(request: HttpRequest) -> HttpResponse:
    return _change_phones(request, lambda phones: phones.let_in(request.POST.get("host", "")))


@owner_only
@require_POST
def shut_phones_out(request: HttpRequest) -> HttpResponse:
    def shut_out(phones: Phones) -> None:
        if phones.fixed_host is not None:
            raise _fixed()
        if not addresses.is_loopback(request.META["SERVER_NAME"]):
            message = _("That would shut out this browser too. Do it on the laptop, at %(address)s")
            raise Refusal("own-way-in", message % {"address": phones.own_address})
        phones.shut_out()

    return _change_phones(request, shut_out)


@owner_only
def mail(request: HttpRequest) -> HttpResponse:
    form = MailForm(posted(request), getattr(request.user, "email", ""))

    def save() -> HttpResponse:
        too_many = _("That is enough test mails for an hour.")
        limit_hourly(request, "mail-tests", "site", MAX_TESTS_IN_AN_HOUR, too_many)
        server, address = form.server(), form.cleaned_data["test_to"]
        mail_trial.send(server, address)
        if not mail_server.fixed():
            mail_server.store(server)
        news = _("The mail server took a test message for %(address)s. See that it arrives.")
        messages.success(request, news % {"address": address})
        return redirect("owner:site")

    return form_page(
        request,
        form,
        save,
        "owner/mail.html",
        title=_("Mail"),
        verb=_("Send the test") if mail_server.fixed() else _("Send a test and save"),
        back=reverse("owner:site"),
        **_mail_facts(),
    )


@owner_only
def stop_mail(request: HttpRequest) -> HttpResponse:
    def stop() -> HttpResponse:
        if mail_server.fixed():
            raise _fixed()
        mail_server.forget()
        return redirect("owner:site")

    return form_page(
        request,
        Form(posted(request)),
        stop,
        title=_("Stop sending mail"),
        intro=_("The site forgets the mail server and its password. Players get no more mail."),
        verb=_("Stop sending mail"),
        style="danger",
        back=reverse("owner:site"),
    )


@owner_only
def ready(request: HttpRequest) -> HttpResponse:
    return render(request, "owner/ready.html", {"checks": readiness.checks(sys.platform)})


def _change_phones(request: HttpRequest, change: Callable[[Phones], None]) -> HttpResponse:
    try:
        if settings.IS_HOSTED or Phones.running is None:
            raise _fixed()
        change(Phones.running)
    except Refusal as refusal:
        return acknowledge(request, "refused", refusal.message, reverse("owner:site"))
    return redirect("owner:site")


def _mail_facts() -> dict[str, object]:
    """Not the server itself, so that no template can show its password."""
    server = mail_server.current()
    return {
        "mail_host": server and server.host,
        "sender": mail_server.sender(),
        "is_mail_fixed": bool(mail_server.fixed()),
    }


def _fixed() -> Refusal:
    return Refusal("fixed", _("This was fixed when the site was started. Nothing was changed."))
