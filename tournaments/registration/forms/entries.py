"""Forms for a player's details."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from tournaments.core.edits import EditForm
from tournaments.core.forms import LineField, PhoneField
from tournaments.core.money import money
from tournaments.core.pages import posted, site_address

from .. import bots
from ..models import Entry, Event, Invitee
from .money import TillField


class DetailsForm(forms.Form):
    name = LineField(
        label=_("Name and surname"),
        max_length=100,
        help_text=_("The name will be public: in the seating lists and the results."),
        validators=[RegexValidator(r"[^\W\d_]", _("A name needs at least one letter."))],
    )
    email = forms.EmailField(
        label=_("Email"),
        max_length=254,
        required=False,
        help_text=_("For messages about this tournament. Only the organiser sees it."),
    )
    phone = PhoneField()

    def __init__(self, request: HttpRequest, **initial: object) -> None:
        super().__init__(posted(request), initial=initial)
        self.origin = site_address(request)

    def entry(self) -> Entry:
        typed = self.cleaned_data
        return Entry(
            name=typed["name"],
            email=typed["email"],
            phone=typed["phone"],
            language=typed.get("language", get_language()),
            origin=self.origin,
        )


class InviteForm(DetailsForm):
    invite = forms.BooleanField(
        label=_("Invite me by email when this tournament is held again"), required=False
    )
    is_invitee = False

    def clean_invite(self) -> bool:
        wants: bool = self.cleaned_data["invite"]
        if wants and self.cleaned_data.get("email") == "" and not self.is_invitee:
            raise forms.ValidationError(_("An invitation needs your email address."))
        return wants


class CorrectionForm(EditForm, InviteForm):
    language = forms.ChoiceField(label=_("Language of the mail"), choices=settings.LANGUAGES)

    def __init__(self, request: HttpRequest, entry: Entry) -> None:
        details = forms.model_to_dict(entry, ["name", "email", "phone"])
        self.is_invitee = details["invite"] = Invitee.objects.filter(entry=entry).exists()
        super().__init__(request, language=entry.language or entry.event.language, **details)
        self.order_fields(["name", "email", "phone", "language"])
        if entry.event.series:
            self.fields["invite"].help_text = _(
                "A yes from an earlier year holds until you use the link in an invitation."
            )

    def wish(self) -> bool | None:
        """A program written for version 1.0.0 knows of no such box."""
        return self.cleaned_data["invite"] if self.carries_what_it_saw else None


class NewEntryForm(DetailsForm):
    """Shows the question about a namesake only once there is reason to ask it."""

    is_namesake = forms.BooleanField(
        label=_("This is a different person: register anyway"), required=False
    )

    @property
    def asks_namesake(self) -> bool:
        return self.has_error("is_namesake") or bool(self["is_namesake"].value())


class OnlineForm(InviteForm, NewEntryForm):
    served = forms.CharField(required=False, max_length=200, widget=forms.HiddenInput)
    homepage = forms.CharField(required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        # A form that comes back for mending has been open since it was first served.
        self.served_now = bots.stamp(self.data.get("served", ""))
        for name, kind in {"name": "name", "email": "email", "phone": "tel"}.items():
            self.fields[name].widget.attrs["autocomplete"] = kind

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if re.search(r"://|www\.|@", name, re.IGNORECASE):
            raise forms.ValidationError(
                _("Write just the name here, with no web or email address.")
            )
        return name


class InPersonForm(NewEntryForm):
    """Typed by staff, whose own details the browser must not offer."""

    def __init__(self, request: HttpRequest, event: Event, **initial: object) -> None:
        super().__init__(request, **initial)
        self.language = event.language
        for name in ("name", "email", "phone"):
            self.fields[name].widget.attrs["autocomplete"] = "off"
        self.fields["name"].widget.attrs["autocapitalize"] = "words"
        if event.fee:
            label = _("Pays now: %(fee)s") % {"fee": money(event.fee, event.currency)}
            self.fields["pays"] = forms.BooleanField(label=label, required=False, initial=True)

    def entry(self) -> Entry:
        entry = super().entry()
        entry.language = self.language
        return entry

    def options(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name, False) for name in ("pays", "is_namesake")}


class AddForm(InPersonForm):
    """An organiser has no till of their own."""

    def __init__(self, request: HttpRequest, event: Event) -> None:
        super().__init__(request, event, pays=False)
        if event.fee:
            self.fields["desk_id"] = TillField(event, label=_("Into which till"), required=False)

    def options(self) -> dict[str, Any]:
        return super().options() | {"desk_id": self.cleaned_data.get("desk_id")}
