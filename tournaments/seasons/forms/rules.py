"""Fields for the settings of a game's rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.faults import Unreadable
from games.headers import Header
from games.rules import Setting, Settings, SheetRules
from games.sheet_notation import read_setting
from games.written import MOST_HANDS
from tournaments.core.edits import EditForm

from ..state.rules import spelt


class ListField(forms.CharField):
    def __init__(self, setting: Setting, **options: Any) -> None:
        super().__init__(max_length=4 * MOST_HANDS, required=False, **options)
        self.setting = setting

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return text and read_setting(Header(0, "", text), self.setting)
        except Unreadable as fault:
            raise forms.ValidationError(fault.message(_)) from None


class RulesForm(forms.Form):
    """A number that is left empty stays as it is, unless the rules can do without it."""

    rules: SheetRules | None = None

    def ask_for(self, rules: SheetRules, *, only_agreed: bool = True) -> None:
        self.rules = rules
        for key, setting in rules.settable.items():
            if only_agreed and not setting.is_agreed:
                continue
            if setting.lists:
                self._ask_for_list(f"setting_{key}", setting, spelt(rules.settings[key]))
                continue
            self.fields[f"setting_{key}"] = forms.IntegerField(
                label=_(setting.label),
                min_value=setting.least,
                max_value=setting.most,
                initial=rules.settings[key],
                required=False,
            )

    def _ask_for_list(self, name: str, setting: Setting, value: str) -> None:
        named = {spelt(numbers): _(label) for label, numbers in setting.lists.items()}
        self.fields[name] = forms.ChoiceField(
            label=_(setting.label),
            choices=[("", _("As in the club's rules")), *named.items()],
            help_text=setting.advice and _(setting.advice),
            initial=value if value in named else "",
            required=False,
        )
        self.fields[f"{name}_own"] = ListField(
            setting,
            label=_("Or a list of your own"),
            help_text=_("Such as 3 5 7 5 3. Empty it to use the choice above."),
            initial="" if value in named else value,
        )

    @property
    def settings(self) -> Settings:
        data, chosen = self.cleaned_data, {}
        for key, setting in self.rules.settable.items() if self.rules else ():
            if (name := f"setting_{key}") not in self.data:
                continue
            value = data.get(name)
            if setting.lists:
                value = list(data.get(f"{name}_own") or map(int, (value or "").split())) or None
            if name in self.fields and (value is not None or setting.default is None):
                chosen[key] = value
        return chosen


class AgreementForm(EditForm, RulesForm):
    def __init__(self, rules: SheetRules, data: Any) -> None:
        super().__init__(data)
        self.ask_for(rules)
