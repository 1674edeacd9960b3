"""The pages of an import, for a competition or a club."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.browsing import one_page
from tournaments.core.models import Scope
from tournaments.core.pages import form_page, posted

from . import choices, importing
from .dates import DateOrder
from .forms import ENCODINGS, OptionsForm, UploadForm
from .grids import encoding_of
from .jobs import keep_upload
from .models import Upload, of
from .offers import offer_for
from .options import Cells, Money, Options
from .previewing import Preview

ROWS_ON_A_PAGE = 200
DIFFERENCES_SHOWN = 200


def upload(request: HttpRequest, scope: Scope, actor: Actor) -> HttpResponse:
    form, offer = UploadForm(posted(request), request.FILES or None), offer_for(scope)

    def save() -> HttpResponse:
        return redirect(offer.preview_page, scope.slug, keep_upload(scope, *form.content).token)

    context = {"offer": offer, "start": request.path, "last": importing.last_import(scope)}
    return form_page(request, form, save, "spreadsheets/upload.html", scope=scope, **context)


def preview(request: HttpRequest, scope: Scope, actor: Actor, token: str) -> HttpResponse:
    """Shows what a file would do. A POST keeps the choices and, unless it is to `look`, imports."""
    offer = offer_for(scope)
    start = reverse(offer.start_page, args=[scope.slug])
    kept = Upload.objects.filter(**of(scope), token=token).first()
    if kept is None:
        messages.warning(request, _("A file is kept for one hour only. Choose it again."))
        return redirect(start)
    if kept.outcome:
        return _done(request, scope, kept)
    if request.method == "POST":
        _keep_choices(kept, request.POST.dict())
    data, shown = bytes(kept.data), Preview(offer, scope, _options(request, scope, actor, kept))
    if request.method == "POST" and "look" not in request.POST:
        try:
            return _import(request, scope, actor, kept, shown.options)
        except Refusal as refusal:
            if refusal.code in ("changed-meanwhile", "unanswered"):
                messages.warning(request, _("Nothing has been imported yet. Look at it once more."))
    shown.read(data)
    if request.method == "POST":
        choices.remember(scope, actor, shown.sheets, shown.options)
        if "look" in request.POST:
            return redirect(request.get_full_path())
    encoding, report = encoding_of(data, shown.options.encoding, scope.language), shown.report
    context = {
        "upload": kept,
        "offer": offer,
        "start": start,
        "preview": shown,
        "report": report,
        "refusal": shown.refusal,
        "options": shown.options,
        "page": report and one_page(request, report.items, ROWS_ON_A_PAGE),
        "differing": report and report.differing[:DIFFERENCES_SHOWN],
        "encoding": encoding and ENCODINGS.get(encoding, encoding.upper()),
        "other_encodings": [pair for pair in ENCODINGS.items() if pair[0] != encoding],
        "date_orders": DateOrder.choices,
        "cell_meanings": Cells.choices,
        "money_choices": Money.choices,
    }
    return render(request, "spreadsheets/preview.html", context)


@transaction.atomic
def _keep_choices(kept: Upload, posted: dict[str, str]) -> None:
    kept.refresh_from_db(fields=["choices"], from_queryset=Upload.objects.select_for_update())
    kept.choices = choices.chosen(kept.choices, posted)
    kept.save(update_fields=["choices"])


def _options(request: HttpRequest, scope: Scope, actor: Actor, kept: Upload) -> Options:
    """A program posts the bare form, as version 1.0.0 took it, and is asked nothing."""
    options = choices.options_of(kept.choices, OptionsForm(request.GET).options())
    asks = request.method != "POST" or "shown" in request.POST
    return replace(options, asks=asks, remembered=choices.remembered(scope, actor))


def _import(
    request: HttpRequest, scope: Scope, actor: Actor, kept: Upload, options: Options
) -> HttpResponse:
    report = importing.run(offer_for(scope).importer, scope, actor, bytes(kept.data), options)
    outcome = " ".join([_("The file has been imported."), report.summary])
    if report.added or report.changed:
        outcome += " " + _("It can be undone on the import page.")
    Upload.objects.filter(pk=kept.pk, outcome="").update(outcome=outcome, data=b"", choices={})
    kept.refresh_from_db(fields=["outcome"])
    return _done(request, scope, kept)


def _done(request: HttpRequest, scope: Scope, kept: Upload) -> HttpResponse:
    messages.success(request, kept.outcome)
    return redirect(offer_for(scope).done_page, scope.slug)


@require_POST
@asks_first
def undo(request: HttpRequest, scope: Scope, actor: Actor, import_id: int) -> HttpResponse:
    offer = offer_for(scope)
    importing.undo(scope, actor, offer.importer, import_id, consent_in(request))
    messages.success(request, _("The import has been undone."))
    return redirect(offer.start_page, scope.slug)
