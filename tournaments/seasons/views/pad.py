"""The Cors score pad, and the corrections that start from it."""

import json
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.access import QUEUE_HEADER
from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.pages import View, acknowledge, form_page, page, posted, submit
from tournaments.records.forms import RecordForm

from ..forms.games import ReseatForm
from ..forms.pad import DealForm, RenunciForm
from ..models import Deal, Season
from ..names import short_name
from ..services import deals, renuncis, tables
from ..state.game import Pad, games_of, placings


def correcting_button(service: Callable[..., None]) -> View:
    @page(Season, Role.SCORER)
    @asks_first
    @require_POST
    def press(
        request: HttpRequest, season: Season, actor: Actor, game_id: int, **kwargs: int
    ) -> HttpResponse:
        service(season, actor, game_id, consent=consent_in(request), **kwargs)
        return redirect(_pad_url(season, game_id))

    return press


@page(Season, Role.SCORER)
def pad_page(request: HttpRequest, season: Season, actor: Actor, game_id: int) -> HttpResponse:
    pad = _pad(season, game_id)
    form = DealForm(pad, posted(request))

    def save() -> HttpResponse:
        deal = deals.enter_deal(season, actor, game_id, form.number, form.taken)
        return _answer(request, season, deal)

    if answer := submit(form, save):
        return answer
    if QUEUE_HEADER in request.headers:
        return acknowledge(request, "refused", " ".join(form.problems))
    context = {
        "pad": pad,
        "game": pad.game,
        "form": form,
        "turn": pad.turn(form.number),
        "called": len(pad.renuncis_in(form.number)),
        "placings": placings(season, pad.game),
        "state": json.dumps(_state(pad)),
    }
    return render(request, "seasons/pad.html", context)


@page(Season, Role.SCORER)
@asks_first
def change_deal(
    request: HttpRequest, season: Season, actor: Actor, game_id: int, deal_id: int
) -> HttpResponse:
    pad = _pad(season, game_id)
    deal = get_object_or_404(pad.game.deals, pk=deal_id)
    if deal.state != Deal.State.STANDING and request.method != "POST":
        return redirect(_pad_url(season, game_id))
    form = DealForm(pad, posted(request), deal)

    def save() -> HttpResponse:
        deals.correct_deal(season, actor, game_id, deal_id, form.taken, consent_in(request))
        return redirect(_pad_url(season, game_id))

    context = {"pad": pad, "game": pad.game, "deal": deal, "renuncis": pad.renuncis_in(deal.number)}
    return form_page(request, form, save, "seasons/change_deal.html", **context)


@page(Season, Role.SCORER)
@asks_first
@require_POST
def renunci(request: HttpRequest, season: Season, actor: Actor, game_id: int) -> HttpResponse:
    form = RenunciForm(_pad(season, game_id), request.POST)
    if not form.is_valid():
        return acknowledge(request, "refused", " ".join(form.problems))
    data = form.cleaned_data
    called = renuncis.call_renunci(
        season,
        actor,
        game_id,
        form.number,
        data["seat"],
        was_false=data["was_false"],
        seen=data["seen"],
        consent=consent_in(request),
    )
    if QUEUE_HEADER not in request.headers:
        return redirect(_pad_url(season, game_id))
    if not called.rival_of:
        return acknowledge(request, "saved")
    message = _("This renunci was entered differently. First: %(first)s. Second: %(second)s.")
    return acknowledge(request, "conflict", message % {"first": called.rival_of, "second": called})


@page(Season, Role.SCORER)
def record(
    request: HttpRequest, season: Season, actor: Actor, game_id: int, number: int
) -> HttpResponse:
    pad = _pad(season, game_id)
    if request.method != "POST":
        deals.check_due(pad, number)
    form = RecordForm(posted(request), request.FILES or None, seating=pad.seating(number))

    def save() -> HttpResponse:
        deal = deals.enter_record(season, actor, game_id, number, form.cleaned_data["text"])
        return _answer(request, season, deal)

    return form_page(request, form, save, "seasons/record.html", game=pad.game, number=number)


@page(Season, Role.SCORER)
@editing
def reseat(request: HttpRequest, season: Season, actor: Actor, game_id: int) -> HttpResponse:
    game = get_object_or_404(games_of(season), pk=game_id, sheet__isnull=False)
    form = ReseatForm(season, game.timba, posted(request), game)
    back = _pad_url(season, game_id)

    def save() -> HttpResponse:
        tables.reseat(season, actor, game_id, form.players, form.cleaned_data["scale"])
        return redirect(back)

    title = _("Change the seats or the scale")
    intro = _("Players keep their points. Someone new takes over those of the player who leaves.")
    return form_page(request, form, save, "seasons/seats.html", title=title, intro=intro, back=back)


def _pad(season: Season, game_id: int) -> Pad:
    return Pad(get_object_or_404(games_of(season), pk=game_id, sheet__isnull=False))


def _pad_url(season: Season, game_id: int) -> str:
    return reverse("seasons:pad", args=[season.slug, game_id])


def _answer(request: HttpRequest, season: Season, deal: Deal) -> HttpResponse:
    """Without a queue there is nothing to say: the pad itself shows the deal, or the dispute."""
    if QUEUE_HEADER not in request.headers:
        return redirect(_pad_url(season, deal.game_id))
    if deal.state != Deal.State.RIVAL:
        return acknowledge(request, "saved")
    pad = _pad(season, deal.game_id)
    message = _("Deal %(number)s already has a result, which stands: %(first)s. Yours: %(second)s.")
    first = pad.spell(pad.deals[deal.number - 1])
    facts = {"number": deal.number, "first": first, "second": pad.spell(deal)}
    return acknowledge(request, "conflict", message % facts)


def _state(pad: Pad) -> dict[str, object]:
    """What the pad's script needs in order to go on while the phone is off line."""
    return {
        "next": pad.next_deal,
        "limit": pad.sheet.limit,
        "totals": {seat.pk: seat.score for seat in pad.seats},
        "renuncis": [each.deal_number for each in pad.renuncis],
        "names": {seat.pk: short_name(seat, pad.seats) for seat in pad.seats},
        "cycle": [
            {
                "dealer": turn.dealer.pk,
                "resting": [seat.pk for seat in turn.resting],
                "passing": turn.passing,
                "receivers": {giver.pk: taker.pk for giver, taker in turn.receivers.items()},
            }
            for turn in pad.cycle
        ],
    }
