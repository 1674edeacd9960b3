"""A summer tournament's playing time, its planned games, and its clock."""

import re
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.digests import digest
from tournaments.core.edits import EditForm
from tournaments.formats.season_night import NIGHT_ENDS_AT
from tournaments.formats.summer import Span, hours_and_minutes

from ..models import GameKind, Programme
from ..state.summer import MOST_GAMES, Clock, Day
from .games import SeatsForm
from .rules import RulesForm

LONGEST = timedelta(hours=24)


class HoursField(forms.CharField):
    """Django's field for a duration would read 9:20 as minutes and seconds."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=20, **options)

    def clean(self, value: Any) -> timedelta | None:
        if not (text := super().clean(value)):
            return None
        match = re.fullmatch(r"([0-9]{1,2}) ?(?:h|[:h] ?([0-5][0-9]))?", text.lower())
        length = timedelta(hours=int(match[1]), minutes=int(match[2] or 0)) if match else None
        if not length or length > LONGEST:
            raise forms.ValidationError(_("Write hours and minutes up to 24:00, such as 9:20."))
        return length


class TimesForm(EditForm):
    budget = HoursField(
        label=_("Playing time"), help_text=_("In hours and minutes. It stops for meals.")
    )
    last_start = HoursField(
        label=_("Last moment to begin a game"),
        help_text=_("In playing time, such as 8:20. Left empty, games begin until the time is up."),
        required=False,
    )

    def __init__(self, programme: Programme, data: Any) -> None:
        times = {name: getattr(programme, name) for name in self.base_fields}
        super().__init__(data, initial={k: hours_and_minutes(v) for k, v in times.items() if v})


class PlanForm(RulesForm):
    count = forms.IntegerField(
        label=_("How many games"), min_value=1, max_value=MOST_GAMES, initial=1
    )
    scale = SeatsForm.base_fields["scale"]

    def __init__(self, kind: GameKind, data: Any) -> None:
        super().__init__(data)
        self.fields["scale"].label = _("Points by place")
        self.ask_for(kind.rules)


class ClockForm(forms.Form):
    """The start, and each pause with room for one more."""

    def __init__(self, day: Day, clock: Clock, data: Any) -> None:
        super().__init__(data)
        self.day, spans = day, [(each.began_at, each.ended_at) for each in clock.pauses]
        self.shown = digest(str(clock.started_at), list(map(str, spans)))
        self._ask("started_at", _("Play began at"), clock.started_at, required=True)
        for n, (began, ended) in enumerate([*spans, (None, None)]):
            self._ask(f"began_{n}", _("A pause from"), began)
            self._ask(f"ended_{n}", _("until"), ended)
        self.rows = [(self[f"began_{n}"], self[f"ended_{n}"]) for n in range(len(spans) + 1)]

    def _ask(self, name: str, label: Any, was: datetime | None, *, required: bool = False) -> None:
        self.fields[name] = forms.TimeField(
            label=label,
            initial=was and timezone.localtime(was, self.day.season.zone).time(),
            required=required,
            widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        )

    def clean(self) -> None:
        for began, ended in self.rows:
            if self.cleaned_data.get(ended.name) and not began.data:
                self.add_error(began.name, _("Say when this pause began."))

    def moment(self, name: str) -> datetime:
        """The small hours belong to the evening before, if they have come."""
        at: time = self.cleaned_data[name]
        moment = datetime.combine(self.day.timba.date, at, self.day.season.zone)
        next_day = moment + timedelta(days=1)
        return next_day if at.hour < NIGHT_ENDS_AT and next_day <= self.day.now else moment

    @property
    def pauses(self) -> list[Span]:
        data = self.cleaned_data
        return [
            (self.moment(began.name), self.moment(ended.name) if data[ended.name] else None)
            for began, ended in self.rows
            if data[began.name]
        ]
