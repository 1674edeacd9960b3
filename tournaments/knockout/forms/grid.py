"""A table's paper sheet as one grid: a row for each deal, a column for each player."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.core.names import listing
from tournaments.scoring.services.steps import MAX_DEALS

from ..services.grid import ChangedRow
from ..state import TableState
from .day import IdsField

FEWEST_ROWS, SPARE_ROWS = 8, 4


class RowForm(forms.Form):
    """One deal: each player's place in going out or, where only that counts, who lost."""

    deal = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # What the typist saw, so that only the rows they changed are saved.
    was = IdsField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, state: TableState, number: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.state, self.number = state, number
        self.order: list[int] = []
        deal = _("Deal %(number)s") % {"number": number}
        for player, entry in state.players.items():
            cell: forms.Field
            if state.only_loser_counts:
                cell = forms.BooleanField(required=False)
            else:
                widget = forms.TextInput({"inputmode": "numeric", "maxlength": 1})
                cell = forms.CharField(required=False, widget=widget)
            cell.widget.attrs["aria-label"] = f"{deal}: {entry}"
            self.fields[f"player{player}"] = cell

    def clean(self) -> None:
        marks = {
            p: mark for p in self.state.players if (mark := self.cleaned_data.get(f"player{p}"))
        }
        facts = {"number": self.number, "count": len(marks), "marks": listing(marks.values())}
        if self.state.only_loser_counts:
            if len(marks) > 1:
                raise forms.ValidationError(_("Deal %(number)s: mark one loser only.") % facts)
        # A table may have written points, which start at 0, instead of places.
        elif marks and "".join(sorted(marks.values())) not in {
            "01234567"[start : start + len(marks)] for start in (0, 1)
        }:
            message = _("Deal %(number)s: use each place from 1 to %(count)s once, not %(marks)s.")
            raise forms.ValidationError(message % facts)
        self.order = sorted(marks, key=marks.__getitem__)


class Grid(forms.BaseFormSet[RowForm]):
    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return {**self.form_kwargs, "number": (index or 0) + 1}

    def changes(self) -> list[ChangedRow]:
        return [
            ChangedRow(row.number, row.cleaned_data.get("deal"), row.order)
            for row in self
            if row.order != row.cleaned_data.get("was", [])
        ]


def grid_for(state: TableState, data: Any) -> Grid:
    initial = [
        {
            "deal": deal.pk,
            "was": ",".join(map(str, deal.result["order"])),
            **{f"player{player}": place for place, player in enumerate(deal.result["order"], 1)},
        }
        for deal in state.deals
    ]
    spare = max(SPARE_ROWS, FEWEST_ROWS - len(initial))
    if state.format.eliminates:
        spare = max(0, len(state.playing) - 1)
    grid = forms.formset_factory(RowForm, Grid, spare, max_num=MAX_DEALS, absolute_max=MAX_DEALS)
    # A posted sheet is judged by its own hidden fields, whatever has been entered since.
    sheet = grid(data, initial=None if data else initial, form_kwargs={"state": state})
    assert isinstance(sheet, Grid)
    return sheet
