"""The forms of an import."""

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms import UploadField

from .dates import DateOrder
from .grids import MAX_BYTES, too_large
from .options import Options

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1252": _("Western (Windows-1252)"),
}


class UploadForm(forms.Form):
    file = UploadField(
        MAX_BYTES,
        lazy(too_large, str)(),
        ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt,.json",
        label=_("File"),
        required=False,
        help_text=_("A workbook (XLSX, XLS or ODS) or a CSV file, of up to 5 MB and 20,000 rows."),
    )
    text = forms.CharField(
        label=_("Or paste cells from a spreadsheet, or names from a message"),
        required=False,
        strip=False,
        max_length=MAX_BYTES,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not self.errors and sum(map(bool, given)) != 1:
            raise forms.ValidationError(_("Choose a file or paste some text: one of the two."))

    @property
    def content(self) -> tuple[str, bytes]:
        """Its name, and its bytes."""
        if file := self.cleaned_data["file"]:
            return file.name, file.read()
        return str(_("Pasted text")), self.cleaned_data["text"].encode("utf-8-sig")


class OptionsForm(forms.Form):
    """It travels in the preview's address, so the import gets the answers that were previewed."""

    dates = forms.ChoiceField(choices=DateOrder.choices, required=False)
    wait = forms.BooleanField(required=False)
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)

    def options(self) -> Options:
        self.full_clean()
        order, encoding = self.cleaned_data.get("dates"), self.cleaned_data.get("encoding")
        return Options(DateOrder(order) if order else None, self.cleaned_data["wait"], encoding)
