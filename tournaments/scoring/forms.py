"""The base of every pad's form, and what its script adds."""

from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.utils import timezone

from tournaments.core.actions import Refusal

from .sent import Sent

LAST_NUMBER = 999
OLDEST_MS = 366 * 24 * 3600 * 1000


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

    def read(self) -> Any:
        if not self.is_valid():
            raise Refusal("unreadable", " ".join(self.problems))
        return self.typed

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(str(each) for errors in self.errors.values() for each in errors))


class SentForm(forms.Form):
    """What cannot be read is left out, so that the entry is still kept."""

    key = forms.CharField(max_length=64)
    changes = forms.CharField(max_length=64)  # The key of the entry that it changes or takes back.
    after = forms.CharField(max_length=64)
    deals_shown = forms.IntegerField(min_value=0, max_value=LAST_NUMBER)
    age = forms.IntegerField(min_value=0, max_value=OLDEST_MS)

    def read(self) -> Sent:
        self.is_valid()
        data = self.cleaned_data
        return Sent(
            key=data.get("changes") or data.get("key", ""),
            after=data.get("after", ""),
            deals_shown=data.get("deals_shown", 0),
            is_change="changes" in data,
            played_at=timezone.now() - timedelta(milliseconds=data.get("age", 0)),
        )
