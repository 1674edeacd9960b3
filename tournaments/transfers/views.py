"""The pages that take a competition to another site, and bring one in."""

from io import BytesIO

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.backups import uploads
from tournaments.core.access import account
from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import ask, consent_in, warns_first
from tournaments.core.consent import ConsentNeeded
from tournaments.core.context import reads_only
from tournaments.core.models import Competition, Role
from tournaments.core.pages import for_phones, form_page, page, posted
from tournaments.core.views.accounts import owner_only

from . import file
from .forms import FileForm, LendingForm
from .models import Custody
from .services import receiving, sending


@page(Competition, Role.ORGANISER)
@warns_first
def overview(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    reads_only(request)
    custody = Custody.of(competition.identity)
    form = LendingForm(posted(request), initial={"place": custody.usual_place(competition)})

    def lend() -> HttpResponse:
        sending.lend(competition, actor, form.cleaned_data["place"], consent_in(request))
        return redirect("transfers:overview", competition.slug)

    context = {
        "custody": custody,
        "verb": _("Give it back") if custody.is_visitor else _("Lend it"),
        "workplace": competition.workplace(Role.ORGANISER),
    }
    return form_page(request, form, lend, "transfers/overview.html", **context)


@page(Competition, Role.ORGANISER)
@require_safe
def download(
    request: HttpRequest, competition: Competition, actor: Actor, is_lent: bool
) -> HttpResponse:
    site = for_phones("/", request).rstrip("/")
    written = sending.file_of(competition, site, is_lent=is_lent)
    is_visitor = Custody.of(competition.identity).is_visitor
    use = _("to-read") if not is_lent else _("given-back") if is_visitor else _("to-run")
    name = f"{competition.slug}-{timezone.localtime(written.shows):%Y-%m-%d-%H%M}-{use}"
    headers = {"Content-Disposition": content_disposition_header(True, name + file.SUFFIX)}
    return HttpResponse(written.pack(), "application/octet-stream", headers=headers)


@page(Competition, Role.ORGANISER)
def bring_back(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    return _file_page(request, competition)


@page(Competition, Role.ORGANISER)
@require_POST
@warns_first
def take_back(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    sending.take_back(competition, actor, consent_in(request))
    messages.success(request, _("It is being run on this site"))
    return redirect("transfers:overview", competition.slug)


@page(Competition, Role.ORGANISER)
@require_POST
@warns_first
def remove_copy(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    sending.remove_copy(competition, actor, consent_in(request))
    return redirect("core:mine")


@owner_only
def bring_in(request: HttpRequest) -> HttpResponse:
    return _file_page(request, None)


def _file_page(request: HttpRequest, only: Competition | None) -> HttpResponse:
    form, user = FileForm(request), account(request)
    replace = consent_in(request) if user and user.is_owner else False

    def save() -> HttpResponse:
        content, slug = form.cleaned_data["content"], form.cleaned_data["slug"]
        sent = file.read(BytesIO(content))
        try:
            competition = receiving.receive(sent, replace=replace, slug=slug, only=only)
            messages.success(request, receiving.outcome(competition))
        except ConsentNeeded as needed:
            return ask(request, needed, kept=uploads.keep(content).name)
        except Refusal as refusal:
            if refusal.field == "slug":
                form.ask_for_slug(kept=uploads.keep(content).name)
            if refusal.code != "same-file":
                raise
            competition = Competition.objects.get(identity=sent.competition["identity"])
            messages.info(request, refusal.message)
        return redirect("transfers:overview", competition.slug)

    intro = _(
        "Choose the file that you downloaded from the other site."
        " Other competitions here stay as they are."
    )
    words = {"title": _("Bring in a file"), "intro": intro, "verb": _("Bring it in")}
    return form_page(request, form, save, "transfers/file.html", **words)
