"""The forms that lend a competition and bring its file in."""

from django import forms
from django.http import HttpRequest
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from tournaments.backups import uploads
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
    """A file that raises a question is kept, so that the answer is about that very file."""

    kept = forms.CharField(widget=forms.HiddenInput, max_length=100, required=False)
    slug = LineField(label=_("Short name for the address"), max_length=50, required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.asks_for_slug = False
        self.fields["file"] = UploadField(
            MAX_UPLOAD_MB * 2**20,
            TOO_LARGE % {"limit": MAX_UPLOAD_MB},
            label=_("The competition's file"),
            required=not self.data.get("kept"),
        )

    def clean_slug(self) -> str:
        return slugify(str(self.cleaned_data["slug"]))

    def clean(self) -> None:
        self.fields["file"].required = True  # For the page that answers.
        if file := self.cleaned_data.get("file"):
            self.cleaned_data["content"] = file.read()
        elif name := self.cleaned_data.get("kept"):
            if not (path := next((each for each in uploads.waiting() if each.name == name), None)):
                raise forms.ValidationError(_("That file is no longer here. Nothing was changed."))
            self.cleaned_data["content"] = path.read_bytes()

    def ask_for_slug(self, kept: str) -> None:
        self.data = {"kept": kept, "slug": self.data.get("slug", "")}
        self.asks_for_slug = self.fields["slug"].required = True
