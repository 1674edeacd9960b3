"""The pages on which a whole game is typed in: a final result, or a paper sheet."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import form_page, page, posted

from ..forms.games import PaperForm, ResultForm, WholeGameForm
from ..models import Game, Season
from ..services import paper, results
from ..services.previews import described
from ..services.repeats import Choice, LooksEntered
from ..state.game import games_of
from .new_game import NewGame
from .night import SEATS, night_url

RESULT = "seasons/result.html"


@page(Season, Role.SCORER)
@asks_first
def copy_sheet(request: HttpRequest, season: Season, actor: Actor, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    new = NewGame(request, season, timba)
    form = PaperForm(season, timba, posted(request), new.kind)
    new.fill_in(form)

    def store() -> Game:
        new.check_plan(actor)
        data = form.cleaned_data
        options = {"as_totals": data.get("as_totals", False), "scale": data["scale"]}
        options |= {"kind": new.kind, "settings": form.settings, "planned": new.planned}
        options |= {"answer": form.answer, "consent": consent_in(request)}
        return paper.copy_sheet(season, actor, timba_id, form.players, data["deals"], **options)

    def save() -> HttpResponse:
        return redirect("seasons:pad", season.slug, _stored(request, season, form, store).pk)

    title = _("Type in a paper sheet")
    back = night_url(season, timba)
    return form_page(request, form, save, SEATS, title=title, new=new, back=back)


@page(Season, Role.SCORER)
@asks_first
def enter_result(request: HttpRequest, season: Season, actor: Actor, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    new = NewGame(request, season, timba)
    form = ResultForm(season, timba, posted(request))
    new.fill_in(form)
    back = night_url(season, timba)

    def store() -> Game:
        kind, scale = form.cleaned_data["kind"], form.cleaned_data["scale"]
        new.check_plan(actor)
        answers = form.answer, consent_in(request), new.planned
        return results.enter_result(season, actor, timba_id, kind, form.finishes, scale, *answers)

    def save() -> HttpResponse:
        _stored(request, season, form, store)
        return redirect(back)

    title = _("Enter a final result")
    return form_page(request, form, save, RESULT, title=title, new=new, back=back)


@page(Season, Role.SCORER)
@asks_first
def correct_result(
    request: HttpRequest, season: Season, actor: Actor, game_id: int
) -> HttpResponse:
    game = get_object_or_404(games_of(season), pk=game_id, sheet=None)
    form = ResultForm(season, game.timba, posted(request), game)
    back = night_url(season, game.timba)

    def store() -> Game:
        kind, scale = form.cleaned_data["kind"], form.cleaned_data["scale"]
        consent = consent_in(request)
        return results.correct_result(season, actor, game_id, kind, form.finishes, scale, consent)

    def save() -> HttpResponse:
        _stored(request, season, form, store)
        return redirect(back)

    return form_page(request, form, save, RESULT, title=_("Correct the result"), back=back)


def _stored(
    request: HttpRequest, season: Season, form: WholeGameForm, store: Callable[[], Game]
) -> Game:
    """Store the game and say what now counts, or have the form ask about one that is like it."""
    try:
        game = games_of(season).get(pk=store().pk)
    except LooksEntered as question:
        form.question = question
        raise
    if game.state == Game.State.VOID:  # A repeat of a request whose game has gone since.
        messages.warning(request, _("This has been done already."))
    elif (form.answer.game_id, form.answer.choice) == (game.pk, Choice.KEEP):
        message = _("%(game)s (%(date)s) stays as it was: %(result)s.")
        messages.success(request, message % described(season, game))
    elif game.state == Game.State.SUSPENDED:
        message = _("The sheet stops short of the game's end, so the game gives no points yet.")
        messages.warning(request, message)
    else:
        message = _("%(game)s (%(date)s) is saved: %(result)s.")
        messages.success(request, message % described(season, game))
    return game
