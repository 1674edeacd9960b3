"""Pasting, uploading or tapping in a record."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

import games
from games import Verdict
from games.notation import split_lines
from games.registry import CARD_GAMES
from games.text import decode
from tournaments.core.actions import Refusal
from tournaments.core.forms import UploadField
from tournaments.core.names import tidy

from .describe import Report
from .seating import Seating

MAX_TAPS = 10_000
MAX_BYTES = 1024 * 1024
TOO_BIG = _("This is larger than 1 MB, which is far more than a record needs.")


class TextForm(forms.Form):
    """Records as text or as a file. `cleaned_data["text"]` has them either way."""

    text = forms.CharField(
        label=_("The record"),
        error_messages={"required": _("Paste a record or choose a file.")},
        strip=False,  # Lines must keep their numbers.
        widget=forms.Textarea(
            {"class": "notation", "spellcheck": "false", "autocapitalize": "off", "rows": 9}
        ),
    )
    file = UploadField(MAX_BYTES, TOO_BIG, label=_("Or a text file"), required=False)

    use_required_attribute = False  # A browser cannot know that a file will do instead.

    def __init__(self, *args: Any, language: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.language = language or get_language()  # It narrows the guess at a file's encoding.
        self.fields["text"].required = not self.files

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if len(text.encode()) > MAX_BYTES:
            raise forms.ValidationError(TOO_BIG)
        return text

    def clean_file(self) -> str | None:
        file: UploadedFile | None = self.cleaned_data["file"]
        if file is None:
            return None
        text = decode(file.read(), language=self.language)
        if "\0" in text:
            raise forms.ValidationError(
                _("This is not a text file. Save the record as plain text.")
            )
        return text

    def clean(self) -> dict[str, Any]:
        if uploaded := self.cleaned_data.get("file"):
            self.cleaned_data["text"] = uploaded
            # A browser forgets the file, so its text goes into the box, where it can be mended.
            self.data = {**dict(self.data.items()), self.add_prefix("text"): uploaded}
        return self.cleaned_data


class RecordForm(TextForm):
    """One record of the deal that `seating` describes. Show it with `records/form.html`."""

    verdict: Verdict
    """Set once the form is valid."""

    def __init__(
        self,
        *args: Any,
        seating: Seating,
        allow_illegal: bool = False,
        any_number: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.seating, self.allow_illegal, self.any_number = seating, allow_illegal, any_number
        self.fields["text"].initial = seating.header
        self.report: Report | None = None
        """What the engine makes of the text, whether or not the table accepts it."""

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        text = cleaned["text"]
        self.report = Report(games.check(text), split_lines(text))
        try:
            self.verdict = self.seating.check(
                text, allow_illegal=self.allow_illegal, any_number=self.any_number
            )
        except Refusal as refusal:
            self.add_error("text", refusal.message)
            if refusal.message != self.report.summary:
                self.report = None  # The verdict on another deal would only mislead.
        return cleaned


class TapForm(TextForm):
    """What the recorder has so far: the text typed, and the taps after it."""

    taps = forms.RegexField(
        r"^(([1-7]|[2-9TJQKA][CDHS]|transfer|take)( |$))*$", max_length=MAX_TAPS * 3, required=False
    )


class SeatingForm(forms.Form):
    """Who sits at a table that belongs to no competition."""

    game = forms.ChoiceField(
        label=_("Game"),
        choices=[(key, rules.name) for key, rules in CARD_GAMES.items()],
        initial="cukas",
        widget=forms.RadioSelect,
    )
    players = forms.CharField(
        label=_("Players"),
        help_text=_("One name on each line, clockwise round the table."),
        max_length=1000,
        widget=forms.Textarea({"rows": 6}),
    )
    number = forms.IntegerField(
        label=_("The dealer’s seat (Cūkas) or the number of the deal (Cors)"),
        min_value=1,
        max_value=999,
        initial=1,
    )

    seating: Seating
    """Set once the form is valid."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        typed, number = self.cleaned_data["players"], self.cleaned_data["number"]
        names = [name for line in typed.replace(",", "\n").splitlines() if (name := tidy(line))]
        self.seating = Seating(self.cleaned_data["game"], names, number)
        allowed = self.seating.rules.players
        if len(names) not in allowed:
            message = _("From %(least)s to %(most)s can play this game.")
            self.add_error("players", message % {"least": allowed[0], "most": allowed[-1]})
        elif self.seating.rules.header == "dealer" and number > len(names):
            self.add_error("number", _("Nobody sits in that seat."))
        return self.cleaned_data
