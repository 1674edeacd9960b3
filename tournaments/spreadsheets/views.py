"""The pages of an import, and the downloads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.core.actions import Actor, Refusal
from tournaments.core.browsing import one_page
from tournaments.core.models import Competition, Role
from tournaments.core.pages import form_page, page, posted
from tournaments.core.public import public_page
from tournaments.registration.models import Event

from . import exports, importing
from .columns import (
    DATE,
    DESK,
    EMAIL,
    GAME,
    MATCH,
    NAME,
    NO,
    PAID,
    PHONE,
    PLAYER,
    REGISTERED,
    SCORE,
    YES,
)
from .dates import DateOrder
from .entrants import import_entrants
from .forms import ENCODINGS, OptionsForm, UploadForm
from .grids import encoding_of
from .importing import Importer
from .jobs import keep_upload
from .models import Upload
from .results import import_results
from .writing import CONTENT_TYPES, Export, write

ROWS_ON_A_PAGE = 200
ENTRY_LIST = [
    [NAME, EMAIL, PHONE, DESK, PAID, REGISTERED],
    ["Jānis Bērziņš", "janis@example.com", "+371 20000001", "Libava", YES, "23.11.2026"],
    ["Līga Kalniņa", "", "", "Upe", NO, "24.11.2026"],
]
RESULTS = [
    [DATE, MATCH, GAME, PLAYER, SCORE],
    ["16.01.2026", "1", "King", "Anna", "-7"],
    ["16.01.2026", "1", "King", "Biel", "12"],
    ["16.01.2026", "1", "King", "Carla", "-5"],
]


@dataclass(frozen=True)
class Import:
    importer: Importer[Any]
    title: StrOrPromise
    example: Sequence[object]
    advice: StrOrPromise
    # Pages, by the names of their addresses.
    start_page: str
    done_page: str


# For each kind of competition.
IMPORTS = {
    "event": Import(
        import_entrants,
        gettext_lazy("Import an entry list"),
        ENTRY_LIST,
        gettext_lazy(
            "Only the name is needed, in one column or as first name and surname. The fee is a "
            "yes, a no or an amount. A list downloaded from another cccj site keeps its fees, "
            "desks and waiting list."
        ),
        "spreadsheets:import-entrants",
        "registration:entries",
    ),
    "season": Import(
        import_results,
        gettext_lazy("Import results"),
        RESULTS,
        gettext_lazy(
            "Write one row for each player in each game, with a score or a place. The games of "
            "one day are numbered from 1. Players who are not on the list become members."
        ),
        "spreadsheets:import-results",
        "seasons:manage",
    ),
}


def upload(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)

    def save() -> HttpResponse:
        file = form.cleaned_data["file"]
        kept = keep_upload(competition, file.name, file.read())
        return redirect("spreadsheets:preview", competition.slug, kept.token)

    context = {"import": IMPORTS[competition.kind], "start": request.path}
    return form_page(request, form, save, "spreadsheets/upload.html", **context)


@page(Competition, Role.ORGANISER)
def preview(
    request: HttpRequest, competition: Competition, actor: Actor, token: str
) -> HttpResponse:
    """Shows what a file would add, and adds it on a POST."""
    offered = IMPORTS[competition.kind]
    start = reverse(offered.start_page, args=[competition.slug])
    kept = Upload.objects.filter(competition=competition, token=token).first()
    if kept is None:
        messages.warning(request, _("A file is kept for one hour only. Choose it again."))
        return redirect(start)
    if kept.outcome:
        return _done(request, competition, kept)
    data, options = bytes(kept.data), OptionsForm(request.GET).options()
    encoding = encoding_of(data, options.encoding, competition.language)
    context = {
        "upload": kept,
        "import": offered,
        "start": start,
        "form": UploadForm(),
        "encoding": encoding and ENCODINGS.get(encoding, encoding.upper()),
        "other_encodings": [pair for pair in ENCODINGS.items() if pair[0] != encoding],
    }
    own, dry_run = competition.specific(), request.method != "POST"
    try:
        report = importing.run(offered.importer, own, actor, data, options, dry_run=dry_run)
    except Refusal as refusal:
        problem = {"refusal": refusal, "date_orders": DateOrder.choices}
        return render(request, "spreadsheets/faults.html", context | problem)
    if not dry_run:
        outcome = " ".join([_("The file has been imported."), report.summary])
        Upload.objects.filter(pk=kept.pk, outcome="").update(outcome=outcome, data=b"")
        kept.refresh_from_db(fields=["outcome"])
        return _done(request, competition, kept)
    shown = one_page(request, report.items, ROWS_ON_A_PAGE)
    return render(request, "spreadsheets/preview.html", context | {"report": report, "page": shown})


def _done(request: HttpRequest, competition: Competition, kept: Upload) -> HttpResponse:
    messages.success(request, kept.outcome)
    return redirect(IMPORTS[competition.kind].done_page, competition.slug)


@page(Event, Role.ORGANISER)
def entrants(request: HttpRequest, event: Event, actor: Actor, format: str) -> HttpResponse:
    return _download(exports.entrants(event), f"{event.slug}-entrants", format)


@public_page(Competition)
def standings(request: HttpRequest, competition: Competition, format: str) -> HttpResponse:
    return _download(exports.standings(competition), f"{competition.slug}-standings", format)


def _download(export: Export, name: str, file_format: str) -> HttpResponse:
    if file_format not in CONTENT_TYPES:
        raise Http404
    response = HttpResponse(write(export, file_format), CONTENT_TYPES[file_format])
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{name}.{file_format}") or ""
    )
    return response
