"""Forms that take an amount of money."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.edits import EditForm
from tournaments.core.forms import LineField
from tournaments.core.money import money

from ..models import Event
from ..services import cash


class MoneyField(forms.DecimalField):
    """Takes a decimal comma or point, whatever the page's language."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        limits = {"max_digits": 10, "decimal_places": 2, "min_value": Decimal(0)}
        super().__init__(**{"widget": widget, "localize": True, **limits, **options})

    def to_python(self, value: Any) -> Any:
        text = "".join(str("" if value is None else value).split()).replace(",", ".")
        return forms.DecimalField().to_python(text)


class TillField(forms.TypedChoiceField):
    """A desk's id, or None for the door."""

    def __init__(self, event: Event, **options: Any) -> None:
        choices = [(0, _("At the door")), *event.desks.values_list("pk", "name")]
        super().__init__(
            choices=choices, coerce=lambda pk: int(pk) or None, empty_value=None, **options
        )


class PaymentForm(forms.Form):
    """A program that names no till means the door's, as in version 1.0.0."""

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data)
        self.fields["desk_id"] = till = TillField(
            event, label=_("Into which till"), widget=forms.RadioSelect
        )
        till.required = not self.is_bound


class NoteForm(forms.Form):
    note = LineField(label=_("Note"), max_length=200, required=False)


class RefundForm(NoteForm):
    amount = MoneyField(label=_("Amount"))
    field_order = ["amount"]

    def __init__(self, event: Event, data: Any, amount: Decimal, desk_id: int | None) -> None:
        super().__init__(data, initial={"amount": amount, "desk_id": desk_id or 0})
        self.fields["desk_id"] = till = TillField(event, label=_("Which till pays"))
        till.help_text = _("In brackets is what each should hold now.")
        till.choices = [
            (desk or 0, f"{each} ({money(each.expected, event.currency)})")
            for desk, each in cash.tills(event).items()
        ]
        self.order_fields(["amount", "desk_id"])


class HandoverForm(NoteForm):
    # Below zero when a till has paid out more than it took.
    expected = MoneyField(min_value=None, max_digits=12, localize=False, widget=forms.HiddenInput)
    counted = MoneyField(label=_("Counted"), min_value=None, max_digits=12)
    field_order = ["counted"]


class NoteEditForm(EditForm, NoteForm):
    pass
