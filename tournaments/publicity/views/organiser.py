"""The organiser's pages for the public page, and for holding the event again."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.pages import form_page, page, posted
from tournaments.registration.models import Event
from tournaments.registration.services import invitations

from .. import forms, services
from ..models import Picture

organiser_page = page(Event, Role.ORGANISER)


@organiser_page
def overview(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    return render(request, "publicity/overview.html")


@organiser_page
@asks_first
@editing
def edit_texts(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.PageForm(event, posted(request))
    intro = _("Write in any of the languages. A reader gets their own, or else the one there is.")
    return _texts_page(request, event, actor, form, _("Texts, address and contact"), intro)


@organiser_page
@asks_first
@editing
def edit_privacy(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.PrivacyForm(event, posted(request))
    intro = _("Each language has its own notice, so make a change in all that your players read.")
    return _texts_page(request, event, actor, form, _("Privacy notice"), intro)


@organiser_page
def upload(request: HttpRequest, event: Event, actor: Actor, use: str) -> HttpResponse:
    intros = {
        "cover": _("A wide photo heads the page, the poster and the preview in a chat."),
        "logo": _("It is shown whole, on white."),
    }
    if use not in intros:
        raise Http404
    form = forms.PictureForm(Picture.Use(use), posted(request), request.FILES or None)

    def save() -> HttpResponse:
        services.set_picture(event, actor, form.cleaned_data["picture"])
        return _saved(request, event)

    title = Picture.Use(use).label
    return form_page(request, form, save, title=title, intro=intros[use], back=_overview(event))


@organiser_page
def edit_sponsor(
    request: HttpRequest, event: Event, actor: Actor, sponsor_id: int | None = None
) -> HttpResponse:
    has_logo = event.pictures.filter(sponsor=sponsor_id or 0).exists()
    logo_form = forms.SponsorLogoForm(posted(request), request.FILES or None, has_logo=has_logo)
    logo_form.full_clean()
    return _sponsor_page(request, event, actor, sponsor_id, logo_form)  # type: ignore[return-value]


@editing
def _sponsor_page(
    request: HttpRequest,
    event: Event,
    actor: Actor,
    sponsor_id: int | None,
    logo_form: forms.SponsorLogoForm,
) -> HttpResponse:
    sponsor = event.sponsors.get(pk=sponsor_id) if sponsor_id else None
    form = forms.SponsorForm(posted(request), initial=model_to_dict(sponsor) if sponsor else {})

    def save() -> HttpResponse | None:
        if logo_form.errors:
            return None
        services.save_sponsor(
            event, actor, sponsor_id, **form.cleaned_data, **logo_form.cleaned_data
        )
        return _saved(request, event)

    title = sponsor or _("Add a sponsor")
    return form_page(
        request,
        form,
        save,
        "publicity/sponsor.html",
        title=title,
        sponsor=sponsor,
        logo_form=logo_form,
        has_files=True,
        back=_overview(event),
    )


@organiser_page
def hold_again(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.AgainForm(event, posted(request))

    def save() -> HttpResponse:
        again = services.hold_again(event, actor, **form.cleaned_data)
        messages.success(request, _("Created: %(name)s. Check its page.") % {"name": again})
        if invitations.due(again):
            return redirect("registration:invite", again.slug)
        return redirect(again.workplace(Role.ORGANISER))

    return form_page(
        request,
        form,
        save,
        "publicity/again.html",
        title=_("Hold it again"),
        intro=_(
            "The settings, desks, texts, pictures and sponsors are copied."
            " Players, money and staff links are not. Nobody is invited until you say so."
        ),
        verb=_("Create the tournament"),
        no_account=actor.user is None and services.no_account(),
        later=event.editions.filter(starts_at__gt=event.starts_at),
    )


def _texts_page(
    request: HttpRequest, event: Event, actor: Actor, form: forms.TextsForm, title: str, intro: str
) -> HttpResponse:
    def save() -> HttpResponse:
        services.write(event, actor, form.texts(), form.settings(), consent_in(request))
        return _saved(request, event)

    template = "publicity/texts.html"
    return form_page(request, form, save, template, title=title, intro=intro, back=_overview(event))


def _overview(event: Event) -> str:
    return reverse("publicity:overview", args=[event.slug])


def _saved(request: HttpRequest, event: Event) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(_overview(event))
