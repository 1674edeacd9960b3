"""The pages that start from a game's pad: corrections, renuncis and the seats."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.pages import View, form_page, page, posted
from tournaments.scoring.models import Deal
from tournaments.scoring.receiving import receive
from tournaments.scoring.revoked import also_from_revoked
from tournaments.scoring.sent import Sent
from tournaments.scoring.services.deals import correct_deal

from ..forms.games import ReseatForm
from ..forms.pad import DealForm, RenunciForm
from ..forms.rules import AgreementForm
from ..models import Season
from ..pad import GamePad
from ..services import agreeing, renuncis, tables

scorer_page = page(Season, Role.SCORER)


def by_either_id(view: View, *, is_penalty: bool = False) -> View:
    """Let an address name a deal or a renunci by the id that version 1.0.0 gave it, too."""

    @scorer_page
    def serve(
        request: HttpRequest, season: Season, actor: Actor, table_id: int, deal_id: int, **more: str
    ) -> HttpResponseBase:
        released = Deal.objects.filter(sheet__game=table_id, released_id=deal_id)
        deal = (released.exclude if is_penalty else released.filter)(penalty=0).first()
        return view(request, season, actor, table_id, deal.pk if deal else deal_id, **more)

    return serve


@asks_first
def change_deal(
    request: HttpRequest, season: Season, actor: Actor, table_id: int, deal_id: int
) -> HttpResponse:
    pad = GamePad(season, actor, table_id)
    deal = Deal.objects.get(sheet=pad.state.sheet_id, penalty=0, pk=deal_id)
    if deal.state != Deal.State.COUNTS and request.method != "POST":
        return redirect(pad.url)
    form = DealForm(pad.state, posted(request), deal)

    def save() -> HttpResponse:
        correct_deal(season, actor, table_id, deal_id, form.typed, consent_in(request))
        return redirect(pad.url)

    context = {"pad": pad, "state": pad.state, "deal": deal}
    return form_page(request, form, save, "seasons/change_deal.html", **context)


@also_from_revoked
@scorer_page
@asks_first
@require_POST
def renunci(request: HttpRequest, season: Season, actor: Actor, table_id: int) -> HttpResponse:
    pad = GamePad(season, actor, table_id)

    def call(sent: Sent) -> Deal:
        form = RenunciForm(pad.state, request.POST)
        typed = form.read()
        return renuncis.call_renunci(
            season,
            actor,
            table_id,
            form.deal_number,
            typed["seat"],
            was_false=typed["was_false"],
            seen=typed["seen"],
            consent=consent_in(request),
            sent=sent,
        )

    return receive(request, pad, call, pad.url)


@scorer_page
@asks_first
@editing
def reseat(request: HttpRequest, season: Season, actor: Actor, table_id: int) -> HttpResponse:
    pad = GamePad(season, actor, table_id)
    form = ReseatForm(season, pad.state.game.timba, posted(request), pad.state.game)

    def save() -> HttpResponse:
        scale = form.cleaned_data["scale"]
        tables.reseat(season, actor, table_id, form.players, scale, consent_in(request))
        return redirect(pad.url)

    title = _("Change the seats or the scale")
    intro = _("Players keep their points. Someone new takes over those of the player who leaves.")
    template = "seasons/seats.html"
    return form_page(request, form, save, template, title=title, intro=intro, back=pad.url)


@scorer_page
@asks_first
@editing
def agreement(request: HttpRequest, season: Season, actor: Actor, table_id: int) -> HttpResponse:
    pad = GamePad(season, actor, table_id)
    form = AgreementForm(pad.state.rules, posted(request))

    def save() -> HttpResponse:
        agreeing.change_agreement(season, actor, table_id, form.settings, consent_in(request))
        return redirect(pad.url)

    if not form.fields:
        return redirect(pad.url)
    title = _("Change when the game ends")
    return form_page(request, form, save, title=title, intro=pad.heading, back=pad.url)
