"""The base of every pad's form."""

from typing import Any, ClassVar

from django import forms

LAST_NUMBER = 999


class PadForm(forms.Form):
    """It says which deal it is for, since it may reach the server much later."""

    number_field: ClassVar[str]  # Phones have it in their queues, so each pad keeps its own name.

    def __init__(self, data: Any, number: int) -> None:
        super().__init__(data, initial={self.number_field: number})
        field = self.fields[self.number_field] = forms.IntegerField(
            min_value=1, max_value=LAST_NUMBER
        )
        try:
            self.deal_number: int = field.clean(self[self.number_field].value())
        except forms.ValidationError:
            self.deal_number = number

    @property
    def typed(self) -> Any:
        """Of a valid form: what its pad's `read` takes."""
        return self.cleaned_data

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(str(each) for errors in self.errors.values() for each in errors))
