"""The forms that lend a competition and bring its file in."""

from django import forms
from django.http import HttpRequest
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms import MAX_UPLOAD_MB, LineField, UploadField
from tournaments.core.pages import posted

from .file import MAX_PLACE

TOO_LARGE = _(
    "A file can have %(limit)s MB at most. The command import_competition takes larger ones."
)


class LendingForm(forms.Form):
    place = LineField(
        label=_("Where will it be run?"),
        help_text=_("Visitors to this site are told so."),
        max_length=MAX_PLACE,
        required=False,
    )


class FileForm(forms.Form):
    """It asks for another address, or for leave to replace, only once that is needed."""

    slug = LineField(label=_("Short name for the address"), max_length=50, required=False)
    replace = forms.BooleanField(
        label=_("Replace what is here with the file"),
        help_text=_("What was done only here is lost. A backup of the site is made first."),
        required=False,
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.fields["file"] = UploadField(
            MAX_UPLOAD_MB * 2**20,
            TOO_LARGE % {"limit": MAX_UPLOAD_MB},
            label=_("The competition's file"),
            # A browser does not keep it on the page that answers.
            help_text=_("Choose it again to go on.") if self.is_bound else "",
        )
        self.order_fields(["file"])
        self.asks = {"file"} | {name for name in ("slug", "replace") if self.data.get(name)}

    def clean_slug(self) -> str:
        return slugify(str(self.cleaned_data["slug"]))

    def ask_for(self, name: str) -> None:
        self.asks.add(name)
        self.fields[name].required = True
