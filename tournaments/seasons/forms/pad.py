"""The forms of the Cors pad. They name seats by id, which outlasts a change of seats."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.cors.game import HEARTS
from tournaments.formats.season_sheet import hearts_in

from ..models import Deal, Seat
from ..services.deals import Taken
from ..state.game import Pad

LAST_DEAL = 999


@dataclass(frozen=True)
class Row:
    seat: Seat
    hearts: forms.BoundField
    is_playing: bool
    receiver: Seat | None
    has_queen: bool


class PadForm(forms.Form):
    """Says which deal it is for, since it may reach the server much later."""

    deal = forms.IntegerField(min_value=1, max_value=LAST_DEAL, widget=forms.HiddenInput)

    def __init__(self, pad: Pad, data: Any, number: int) -> None:
        super().__init__(data, initial={"deal": number})
        self.pad = pad
        try:
            self.number: int = self.fields["deal"].clean(self["deal"].value())
        except forms.ValidationError:
            self.number = number

    def seat_field(self, missing: object) -> forms.Field:
        choices = [(seat.pk, str(seat)) for seat in self.pad.seats]
        return forms.TypedChoiceField(
            choices=choices, coerce=int, error_messages={"required": str(missing)}
        )

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(str(each) for errors in self.errors.values() for each in errors))


class DealForm(PadForm):
    def __init__(self, pad: Pad, data: Any, deal: Deal | None = None) -> None:
        super().__init__(pad, data, deal.number if deal else pad.next_deal)
        self.fields["queen"] = self.seat_field(_("Tick who took Q♠."))
        problem = _("A player takes from 0 to 13 hearts.")
        for seat in pad.seats:
            self.fields[f"hearts_{seat.pk}"] = forms.IntegerField(
                min_value=0,
                max_value=HEARTS,
                required=False,
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], problem),
            )
        if deal and deal.queen:
            self.initial["queen"] = pad.seats[deal.queen - 1].pk
            for number, hearts in hearts_in(deal.points, deal.queen).items():
                self.initial[f"hearts_{pad.seats[number - 1].pk}"] = hearts

    @property
    def rows(self) -> list[Row]:
        playing, receivers = self.pad.playing(self.number), self.pad.turn(self.number).receivers
        queen = str(self["queen"].value())
        return [
            Row(s, self[f"hearts_{s.pk}"], s in playing, receivers.get(s), queen == str(s.pk))
            for s in self.pad.seats
        ]

    @property
    def taken(self) -> Taken:
        hearts = {seat.pk: self.cleaned_data[f"hearts_{seat.pk}"] for seat in self.pad.seats}
        return Taken(hearts, self.cleaned_data["queen"])


class RenunciForm(PadForm):
    seen = forms.IntegerField(min_value=0)
    was_false = forms.BooleanField(required=False)

    def __init__(self, pad: Pad, data: Any) -> None:
        super().__init__(pad, data, pad.next_deal)
        self.fields["seat"] = self.seat_field(_("Tick who takes the 26 points."))
