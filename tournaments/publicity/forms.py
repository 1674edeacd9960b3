"""Forms for an event's public page, and for holding it again."""

import re
from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.core.actions import Refusal
from tournaments.core.edits import EditForm
from tournaments.core.forms import (
    DayField,
    LineField,
    LinkField,
    PhoneField,
    SlugField,
    TextField,
    UploadField,
)
from tournaments.registration.forms.events import StartField
from tournaments.registration.models import Event

from . import privacy
from .models import Picture, Text

MAX_TEXT = 4000
# The same day of the week, so that a Saturday stays a Saturday.
A_YEAR_ON = timedelta(weeks=52)


class TextsForm(EditForm):
    """A field for each topic in each language, beside any of the event's own settings."""

    topics: ClassVar[dict[Text.Topic, tuple[int, StrOrPromise]]]  # With its rows and its help.

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data, initial=forms.model_to_dict(event, list(self.base_fields)))
        self.languages = sorted(dict(settings.LANGUAGES), key=lambda code: code != event.language)
        written = {(text.topic, text.language): text.body for text in event.texts.all()}
        for language in self.languages:
            for topic, (rows, help_text) in self.topics.items():
                name = f"{topic}_{language}"
                self.fields[name] = TextField(
                    rows,
                    label=topic.label,
                    help_text=help_text,
                    max_length=MAX_TEXT,
                    required=False,
                )
                self.fields[name].widget.attrs["lang"] = language
                self.initial[name] = written.get((topic, language)) or self.unwritten(language)

    def unwritten(self, language: str) -> str:
        return ""

    def by_language(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each language with its fields, and whether they need to be seen."""
        groups = {code: [self[f"{t}_{code}"] for t in self.topics] for code in self.languages}
        return [
            (code, fields, code == self.languages[0] or any(field.errors for field in fields))
            for code, fields in groups.items()
        ]

    def texts(self) -> dict[tuple[str, str], str]:
        keys = [(topic, language) for topic in self.topics for language in self.languages]
        return {key: self.cleaned_data["_".join(key)] for key in keys}

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields}


class PageForm(TextsForm):
    topics = {
        Text.Topic.DESCRIPTION: (7, _("Plain text. Web addresses become links.")),
        Text.Topic.PRIZES: (4, _("One on each line.")),
    }

    venue = LineField(label=_("Venue"), max_length=120)
    address = LineField(label=_("Address of the venue"), max_length=200, required=False)
    map_link = LinkField(
        label=_("Link to a map"), help_text=_("If it is empty, a map is searched for the address.")
    )
    contact_name = LineField(label=_("Contact person"), max_length=100, required=False)
    contact_email = forms.EmailField(
        label=_("Email"),
        max_length=254,
        required=False,
        help_text=_("Players' answers to mail go here too."),
    )
    contact_phone = PhoneField()


class PrivacyForm(TextsForm):
    topics = {Text.Topic.PRIVACY: (12, _("Empty it to get the standard text back."))}

    keeps_contacts_days = forms.TypedChoiceField(
        label=_("Erase emails and phone numbers"),
        choices=[("", _("Only when somebody asks")), *Event.Keeping.choices],
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("The notice states this by itself. Names and results stay."),
    )

    def unwritten(self, language: str) -> str:
        return privacy.standard_notice(language)


class PictureField(UploadField):
    def __init__(self, use: Picture.Use, **options: Any) -> None:
        accepted = ",".join(f"image/{name.lower()}" for name in Picture.FORMATS)
        limit = {"limit": Picture.MAX_UPLOAD_MB}
        super().__init__(
            Picture.MAX_UPLOAD_MB * 10**6,
            _("The file is larger than %(limit)s MB.") % limit,
            accepted,
            label=use.label,
            help_text=_("A JPEG, PNG, WebP or GIF file of up to %(limit)s MB.") % limit,
            **options,
        )
        self.use = use

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        if not (file := super().clean(data, initial)):
            return None
        from . import pictures  # A hall's server is spared the import of Pillow.

        try:
            return pictures.prepare(file, self.use)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class PictureForm(forms.Form):
    def __init__(self, use: Picture.Use, data: Any, files: Any) -> None:
        super().__init__(data, files)
        self.fields["picture"] = PictureField(use)


class SponsorForm(EditForm):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=80)
    link = LinkField(label=_("Website"))


class SponsorLogoForm(forms.Form):
    """Apart from the sponsor's other fields, so that the picture is read before the lock."""

    removes_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def __init__(self, data: Any, files: Any, *, has_logo: bool) -> None:
        super().__init__(data, files)
        self.fields["logo"] = PictureField(Picture.Use.SPONSOR, required=False)
        self.order_fields(["logo"])
        if not has_logo:
            del self.fields["removes_logo"]


class AgainForm(forms.Form):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    day = DayField(label=_("Day"))
    start = StartField()
    slug = SlugField()

    def __init__(self, event: Event, data: Any) -> None:
        day = event.day + A_YEAR_ON
        while day <= timezone.localdate():
            day += A_YEAR_ON
        name = re.sub(rf"\b{event.day.year}\b", str(day.year), event.name)
        start = event.starts_at.astimezone(event.zone).time()
        super().__init__(data, initial={"name": name, "day": day, "start": start})
