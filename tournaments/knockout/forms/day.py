"""The forms of the day, but for a table's sheet."""

from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.actions import Refusal
from tournaments.core.forms import MAX_REASON, LineField
from tournaments.records.models import Record
from tournaments.registration.models import Entry
from tournaments.scoring.forms import PadForm
from tournaments.scoring.models import Deal

from ..models import Departure, Note, TieBreak
from ..models.notes import MAX_NOTE


class IdsField(forms.CharField):
    """Entry ids with commas between them, as a page's buttons and script write them."""

    default_validators = [RegexValidator(r"^[0-9]{1,15}(,[0-9]{1,15}){0,20}$")]

    def clean(self, value: Any) -> Any:
        return [int(part) for part in super().clean(value).split(",") if part]


class ButtonForm(forms.Form):
    """Fields that a page fills in itself, so that a fault in them is no slip of the user's."""

    def read(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refusal(
                "unreadable", gettext("That could not be read. Reload the page and try again.")
            )
        return self.cleaned_data


class DealForm(PadForm):
    number_field = "number"

    order = IdsField()

    @property
    def typed(self) -> list[int]:
        return list(self.cleaned_data["order"])


class UndoForm(ButtonForm):
    undo = forms.IntegerField()


class ConfirmForm(ButtonForm):
    deals = forms.IntegerField()
    through = IdsField(required=False)


class NoteForm(forms.Form):
    kind = forms.ChoiceField(choices=Note.Kind.choices)
    number = forms.IntegerField(min_value=1, max_value=10**9, required=False)
    text = LineField(
        max_length=MAX_NOTE, error_messages={"required": _("A note needs a few words.")}
    )


class DrawForm(ButtonForm):
    tables = forms.IntegerField(required=False)


class SeatsForm(ButtonForm):
    players = forms.Field(widget=forms.MultipleHiddenInput, required=False)
    table_id = forms.IntegerField(required=False)

    def clean_players(self) -> list[int]:
        return [forms.IntegerField().clean(number) for number in self.cleaned_data["players"]]


class TieForm(forms.Form):
    """The tied players' places, from a deciding deal or from lots drawn at the table."""

    def __init__(self, tied: list[Entry], data: Any, shown: str = "") -> None:
        super().__init__(data)
        self.tied = tied
        self.fields["shown"] = forms.CharField(
            initial=shown, required=False, widget=forms.HiddenInput
        )
        choices = [("", "…"), *((entry.pk, str(entry)) for entry in tied)]
        for place in range(1, len(tied) + 1):
            label = gettext("Place %(number)s") % {"number": place}
            self.fields[f"place{place}"] = forms.TypedChoiceField(
                label=label, choices=choices, coerce=int
            )
        self.fields["method"] = forms.ChoiceField(
            label=gettext("Settled"),
            choices=TieBreak.Method.choices,
            initial=TieBreak.Method.DEAL,
            widget=forms.RadioSelect,
        )

    def order(self) -> list[int]:
        return [self.cleaned_data[f"place{place}"] for place in range(1, len(self.tied) + 1)]


class LeaveForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What happened"),
        widget=forms.RadioSelect,
        choices=[
            (Departure.Kind.WITHDREW, _("Withdraws, and ranks last in the stage reached")),
            (Departure.Kind.DISQUALIFIED, _("Is disqualified, with no rank and no refund")),
        ],
    )
    reason = LineField(
        label=_("Reason"),
        help_text=_("Needed for a disqualification. Only staff see it."),
        max_length=MAX_REASON,
        required=False,
    )

    def __init__(self, evidence: list[Deal], data: Any) -> None:
        super().__init__(data)
        self.records = {str(deal.pk): deal.record for deal in evidence}
        if evidence:
            cited = [(str(d.pk), f"{d.sheet.table.stage}, {d.sheet.table}, {d}") for d in evidence]
            self.fields["evidence"] = forms.ChoiceField(
                label=gettext("Cite a record that breaks a rule"),
                choices=[("", "…"), *cited],
                required=False,
            )

    def record(self) -> Record | None:
        return self.records.get(self.cleaned_data.get("evidence", ""))
