"""Forms that take an amount of money."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms import LineField

from ..models import Event


class MoneyField(forms.DecimalField):
    """Takes a decimal comma or point, whatever the page's language."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        limits = {"max_digits": 10, "decimal_places": 2, "min_value": Decimal(0)}
        super().__init__(**{"widget": widget, "localize": True, **limits, **options})

    def to_python(self, value: Any) -> Any:
        text = "".join(str("" if value is None else value).split()).replace(",", ".")
        return forms.DecimalField().to_python(text)


class NoteForm(forms.Form):
    note = LineField(label=_("Note"), max_length=200, required=False)


class RefundForm(NoteForm):
    amount = MoneyField(label=_("Amount"))
    field_order = ["amount"]

    def __init__(self, event: Event, data: Any, amount: Decimal) -> None:
        super().__init__(data, initial={"amount": amount})
        self.fields["desk_id"] = forms.TypedChoiceField(
            label=_("Paid out of the till"),
            choices=[(0, _("At the door")), *event.desks.values_list("pk", "name")],
            coerce=int,
        )
        self.order_fields(["amount", "desk_id"])


class HandoverForm(NoteForm):
    # Below zero when a till has paid out more than it took.
    expected = MoneyField(min_value=None, max_digits=12, localize=False, widget=forms.HiddenInput)
    counted = MoneyField(label=_("Counted"), min_value=None, max_digits=12)
    field_order = ["counted"]
