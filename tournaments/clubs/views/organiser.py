"""The pages on which a club is set up."""

from django.contrib import messages
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.core.access import clubs_run
from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.edits import editing
from tournaments.core.models import KINDS, Club, Role
from tournaments.core.pages import for_phones, form_page, page, posted
from tournaments.core.returning import signed_in
from tournaments.core.services.clubs import create_club
from tournaments.core.views.creating import create_page
from tournaments.publicity.forms import PictureForm
from tournaments.publicity.models import Picture
from tournaments.seasons.models import PastTitle, Season
from tournaments.seasons.services import titles

from .. import forms, services

FRAME = '<iframe src="{}" title="{}" width="100%" height="560"></iframe>'

organiser_page = page(Club, Role.ORGANISER)


@signed_in
def create(request: HttpRequest) -> HttpResponse:
    intro = _("A club holds seasons and tournaments, and keeps their honours from year to year.")
    form = forms.NewClubForm(posted(request))
    return create_page(
        request, form, create_club, title=_("New club"), intro=intro, verb=_("Create")
    )


@organiser_page
def manage(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    competitions = club.competitions.order_by("-pk")
    embed = for_phones(reverse("clubs:embed", args=[club.slug]), request)
    context = {
        "competitions": [(each, each.workplace(Role.ORGANISER)) for each in competitions],
        "has_seasons": any(each.kind == Season.KIND for each in competitions),
        "frame": embed and FRAME.format(embed, escape(club)),
        "hides_rehearsals": len({each.is_rehearsal for each in competitions if each.is_listed}) > 1,
        "kinds": KINDS.values(),
        "may_join": _may_take_in(request, club).exists(),
    }
    return render(request, "clubs/manage.html", context)


@organiser_page
@editing
def details(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    form = forms.ClubForm(posted(request), initial=model_to_dict(club))

    def save() -> HttpResponse:
        services.change_club(club, actor, **form.cleaned_data)
        return _saved(request, club)

    return form_page(request, form, save, title=_("Name and text"), back=_manage(club))


@organiser_page
def upload_logo(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    form = PictureForm(Picture.Use.LOGO, posted(request), request.FILES or None)

    def save() -> HttpResponse:
        services.set_logo(club, actor, form.cleaned_data["picture"])
        return _saved(request, club)

    intro = _("It is shown whole, on white.")
    return form_page(request, form, save, title=_("Logo"), intro=intro, back=_manage(club))


@organiser_page
def organisers(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    form = forms.OrganiserForm(posted(request))

    def save() -> HttpResponse:
        appointed = services.appoint(club, actor, form.cleaned_data["name"])
        return redirect("clubs:invitation", club.slug, appointed.pk)

    people = club.staff.filter(revoked_at=None)
    return form_page(request, form, save, "clubs/organisers.html", people=people)


@organiser_page
@asks_first
def past_titles(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    form = forms.TitleForm(posted(request))

    def save() -> HttpResponse:
        with form.asking() as answers:
            titles.add_title(
                club, actor, **form.cleaned_data, answers=answers, consent=consent_in(request)
            )
        messages.success(request, _("Saved."))
        return redirect(request.path)

    known = PastTitle.objects.filter(person__club=club).select_related("person").reverse()
    return form_page(request, form, save, "clubs/past_titles.html", titles=known)


@organiser_page
@asks_first
def join(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    if Club.objects.filter(joined_to=club, slug=slugify(request.POST.get("other", ""))).exists():
        messages.warning(request, _("This has been done already."))
        return redirect("clubs:people", club.slug)
    form = forms.JoinForm(_may_take_in(request, club), posted(request))

    def save() -> HttpResponse:
        other = form.cleaned_data["other"]
        services.join(club, actor, other, consent_in(request))
        return redirect("clubs:people", club.slug)

    intro = _(
        "Its seasons, tournaments, people and organisers come to this club, whose name, logo and "
        "text stay. Its address leads here from then on."
    )
    title = _("Take in another club")
    return form_page(
        request, form, save, title=title, intro=intro, verb=_("Go ahead"), back=_manage(club)
    )


def _may_take_in(request: HttpRequest, club: Club) -> QuerySet[Club]:
    """Joining is for good, so a link, which can be revoked, is not enough for either club."""
    own = clubs_run(request, by_links=False)
    return own.exclude(pk=club.pk) if club in own else own.none()


def _saved(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(_manage(club))


def _manage(club: Club) -> str:
    return reverse("clubs:manage", args=[club.slug])
