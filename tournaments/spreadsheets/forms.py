"""The forms of an import."""

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from tournaments.core.actions import Refusal

from .dates import DateOrder
from .grids import check_size
from .importing import Options

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1252": _("Western (Windows-1252)"),
}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("A workbook (XLSX, XLS or ODS) or a CSV file, of up to 5 MB and 20,000 rows."),
        max_length=255,
        widget=forms.FileInput({"accept": ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt"}),
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            check_size(file.size or 0)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return file


class OptionsForm(forms.Form):
    """It travels in the preview's address, so the import gets the answers that were previewed."""

    dates = forms.ChoiceField(choices=DateOrder.choices, required=False)
    wait = forms.BooleanField(required=False)
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)

    def options(self) -> Options:
        self.full_clean()
        order, encoding = self.cleaned_data.get("dates"), self.cleaned_data.get("encoding")
        return Options(DateOrder(order) if order else None, self.cleaned_data["wait"], encoding)
