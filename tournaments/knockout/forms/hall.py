"""The forms of the hall's page."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from tournaments.core.forms import LineField
from tournaments.core.models import Role
from tournaments.core.names import alphabetical
from tournaments.formats.hall import MOST_TABLES
from tournaments.registration.models import Event

from ..models.hall import MAX_TABLE_NAME


class TableField(forms.IntegerField):
    def __init__(self, label: StrPromise, *, required: bool = True) -> None:
        super().__init__(label=label, min_value=1, max_value=MOST_TABLES, required=required)


class KeepForm(forms.Form):
    number = forms.TypedChoiceField(label=_("Player"), coerce=int)
    table = TableField(_("Table"))

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data)
        people = sorted(event.entries.live(), key=alphabetical)
        choices = [("", "…"), *((entry.number, str(entry)) for entry in people)]
        self.fields["number"].choices = choices  # type: ignore[attr-defined]


class RangeForm(forms.Form):
    first = TableField(_("From table"))
    last = TableField(_("To table"), required=False)

    def clean_last(self) -> int | None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data["last"]
        if first and last and last < first:
            raise forms.ValidationError(gettext("The last table cannot come before the first."))
        return last or first


class NameForm(RangeForm):
    field_order = ["name"]

    name = LineField(
        label=_("Room or name"), help_text=_("Everybody sees it."), max_length=MAX_TABLE_NAME
    )


class AssignForm(RangeForm):
    field_order = ["staff_id"]

    staff_id = forms.TypedChoiceField(label=_("Referee"), coerce=int)

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data)
        staff = event.staff.filter(revoked_at=None).exclude(role=Role.DESK)
        choices = [("", "…"), *((each.pk, each.name) for each in staff)]
        self.fields["staff_id"].choices = choices  # type: ignore[attr-defined]
