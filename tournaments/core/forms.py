"""Form parts that every app uses."""

from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.validators import (
    MaxValueValidator,
    MinValueValidator,
    RegexValidator,
    URLValidator,
)
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from .names import tidy

MAX_REASON = 500
MAX_UPLOAD_MB = 15  # The rest of a request's limit is for the form around the file.


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class LineField(forms.CharField):
    """One tidy line of text, such as a name."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        # Composing letters cannot save a text this long, so it is refused as it came.
        is_far_too_long = len(text) > 4 * (self.max_length or MAX_REASON)
        return text if is_far_too_long else tidy(text)


class TextField(forms.CharField):
    """Tidy lines of plain text."""

    def __init__(self, rows: int = 5, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if len(text) > 4 * (self.max_length or MAX_REASON):
            return text
        return "\n".join(map(tidy, text.splitlines()))

    def has_changed(self, initial: Any, data: Any) -> bool:
        """A browser sends a line's end as two characters."""
        return super().has_changed(self.to_python(initial), data)


class PhoneField(LineField):
    widget = forms.TelInput
    default_validators = [
        RegexValidator(
            r"^[-+() ./]*([0-9][-() ./]*){5,}$", _("Write it in digits, like +371 20000000.")
        )
    ]

    def __init__(self) -> None:
        super().__init__(label=_("Phone"), max_length=30, required=False)


class LinkField(forms.URLField):
    """A web address, which may be typed without its `https://`."""

    widget = forms.TextInput
    default_validators = [URLValidator(["http", "https"])]

    def __init__(self, **options: Any) -> None:
        super().__init__(assume_scheme="https", max_length=1000, required=False, **options)
        self.widget.attrs |= {"inputmode": "url", "autocapitalize": "none"}


class SlugField(forms.SlugField):
    """The short name of a new competition."""

    def __init__(self) -> None:
        label, help_text = _("Short name for the address"), _("Made from the name if left empty.")
        super().__init__(label=label, help_text=help_text, max_length=50, required=False)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class UploadField(forms.FileField):
    """A file with a limit, which the browser checks before a long upload and the server after."""

    def __init__(self, max_bytes: int, too_large: Any, accept: str = "", **options: Any) -> None:
        attributes = {"data-max-bytes": max_bytes, "data-too-large": too_large}
        widget = forms.FileInput(attributes | {"accept": accept or False})
        super().__init__(max_length=255, widget=widget, **options)
        self.max_bytes, self.too_large = max_bytes, too_large

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > self.max_bytes:
            raise forms.ValidationError(self.too_large)


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class DayField(forms.DateField):
    """A date from the browser's own picker."""

    widget = DateInput
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2199, 1, 1))]


@cache
def time_zones() -> list[tuple[str, str]]:
    """Choices for a competition's zone."""
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones()) if "/" in name]
