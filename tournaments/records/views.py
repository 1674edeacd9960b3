"""The public checker, the replay of a stored record, and the tap recorder's questions."""

from dataclasses import replace
from itertools import islice
from random import Random

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

import games
from games.notation import split_lines
from games.registry import GAMES, WRITTEN_GAMES
from games.sheets import any_sheet
from tournaments.core.actions import Actor
from tournaments.core.models import Competition, Role
from tournaments.core.pages import page, posted, previous_page

from .describe import Batch, Report
from .forms import RecordForm, SeatingForm, TapForm, TextForm
from .frames import frames
from .models import Record
from .recorder import transcribe
from .seating import Seating

MAX_LISTED = 500
EXAMPLES: dict[str, Seating] = {
    "cukas": Seating("cukas", ("Anna", "Jānis", "Līga", "Pēteris"), 4),
    "cors": Seating("cors", ("Anna", "Biel", "Carla", "Dídac"), 1),
}


def check(request: HttpRequest) -> HttpResponse:
    """A verdict for each record of a text, and the replay of one of them."""
    example = _example(request.GET.get("example", ""))
    form = TextForm({"text": example} if example else posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "records/check.html", {"form": form, "games": GAMES})
    lines = split_lines(form.cleaned_data["text"])
    verdicts = list(islice(games.check_all(lines), MAX_LISTED + 1))
    listed = verdicts[:MAX_LISTED]
    wanted = request.POST.get("show")
    batch = Batch([Report(verdict) for verdict in listed], has_more=len(verdicts) > MAX_LISTED)
    shown = next((each for each in listed if str(each.line) == wanted), batch.worst.verdict)
    end = next((verdict.line - 1 for verdict in verdicts if verdict.line > shown.line), None)
    context = {
        "form": form,
        "games": GAMES,
        "report": Report(shown, lines[:end]),
        "frames": frames(shown),
        "reports": batch.reports,
        "batch": batch,
        "position": next(at for at, each in enumerate(listed, 1) if each is shown),
    }
    return render(request, "records/check.html", context)


def _example(game: str) -> str:
    if game in WRITTEN_GAMES:
        return str(any_sheet(game, EXAMPLES["cors"].players, Random()))
    return EXAMPLES[game].play(Random()) if game in EXAMPLES else ""


def tap(request: HttpRequest) -> HttpResponse:
    """The recorder for a table that belongs to no competition."""
    table = SeatingForm(request.GET or None)
    form = RecordForm(seating=table.seating) if table.is_valid() else None
    return render(request, "records/tap.html", {"table": table, "form": form})


@csrf_exempt  # It changes nothing and knows nobody.
@require_POST
def advice(request: HttpRequest) -> HttpResponse:
    form = TapForm(request.POST)
    if not form.is_valid():
        first, *_ = form.errors.values()
        return JsonResponse({"status": games.Status.UNREADABLE, "message": first[0]})
    tapped = form.cleaned_data
    return JsonResponse(transcribe(tapped["text"], tapped["taps"].split()))


@page(Competition)
def replay(
    request: HttpRequest, competition: Competition, actor: Actor, record_id: int
) -> HttpResponse:
    record = get_object_or_404(Record, competition=competition, pk=record_id)
    text, is_staff = record.text, actor.may(Role.REFEREE, Role.SCORER)
    verdict = games.check(text)
    if not is_staff:
        # An illegal record is evidence against a player, and like a referee's notes is for staff.
        if verdict.fault or not verdict.record:
            raise Http404
        text = str(replace(verdict.record, notes=()))
        verdict = games.check(text)
    context = {
        "record": record,
        "report": Report(verdict, split_lines(text)),
        "frames": frames(verdict),
        "is_staff": is_staff,
        "back": previous_page(request, competition.get_absolute_url()),
    }
    return render(request, "records/replay.html", context)
