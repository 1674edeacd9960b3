"""Forms that create an event and change its settings."""

import re
from copy import copy
from typing import Any
from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from django import forms
from django.utils import timezone
from django.utils.translation import get_language, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.core.edits import EditForm
from tournaments.core.forms import DayField, LineField, SlugField, time_zones
from tournaments.formats.plan import MOST_PLAYERS

from ..models import Event
from ..services import events, moving
from .money import MoneyField

PLAYERS_IN_A_DEAL = range(2, 8)
MAX_POINTS = 999


class MomentField(forms.DateTimeField):
    def __init__(self, **options: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(**{**options, "widget": widget})

    def validate(self, value: Any) -> None:
        super().validate(value)
        DayField().run_validators(value.date())


class StartField(forms.TimeField):
    def __init__(self) -> None:
        super().__init__(label=_("Start"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class PointsField(forms.CharField):
    """A whole number for each place in a deal, the first player out first."""

    def __init__(self, players: int, points: list[int]) -> None:
        label = ngettext("%(count)s player", "%(count)s players", players) % {"count": players}
        super().__init__(label=label, max_length=60, initial=" ".join(map(str, points)))
        self.players = players

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;/]+", super().clean(value))
        if len(words) != self.players or not all(
            word.isdecimal() and int(word) <= MAX_POINTS for word in words
        ):
            message = _("Give a whole number from 0 to %(most)s for each place, like %(example)s.")
            example = " ".join(map(str, range(self.players)))
            raise forms.ValidationError(message % {"most": MAX_POINTS, "example": example})
        return [int(word) for word in words]


class EventForm(forms.ModelForm[Event]):
    capacity = forms.IntegerField(
        label=_("Places"),
        help_text=_("How many players the room holds."),
        min_value=1,
        max_value=MOST_PLAYERS,
    )
    fee = MoneyField(label=_("Fee"), max_digits=8)

    class Meta:
        model = Event
        fields = ["name", "venue", "capacity", "fee", "currency", "language", "is_rehearsal"]
        field_classes: dict[str, type[forms.Field]] = {"name": LineField, "venue": LineField}
        help_texts = {
            "currency": _("LVL for lats, EUR for euros."),
            "language": _("For visitors whose own language the site does not speak."),
            "is_rehearsal": _("A rehearsal can be deleted afterwards."),
        }

    def clean_currency(self) -> str:
        code: str = self.cleaned_data["currency"].upper()
        if not is_currency(code):
            raise forms.ValidationError(_("Give a currency's code, such as LVL or EUR."))
        return code


class NewEventForm(EventForm):
    day = DayField(label=_("Day"))
    start = StartField()
    slug = SlugField()

    def __init__(self, data: Any) -> None:
        day = events.usual_day(timezone.localdate())
        initial: dict[str, object] = {
            "name": events.usual_name(day),
            "day": day,
            "start": events.START,
        }
        initial["capacity"] = None  # Only the organiser knows how many the room holds.
        # A blank instance brings the model's defaults into the form.
        super().__init__(data, instance=Event(language=get_language()), initial=initial)


class SettingsForm(EditForm, EventForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)

    class Meta(EventForm.Meta):
        fields = [
            *EventForm.Meta.fields,
            *events.MOMENTS,
            "time_zone",
            "held_places",
            "has_waiting_list",
            "stage_minutes",
            "break_minutes",
        ]
        field_classes = EventForm.Meta.field_classes | dict.fromkeys(events.MOMENTS, MomentField)
        help_texts = {
            **EventForm.Meta.help_texts,
            "starts_at": _("The deadlines move with it, and players are told."),
            "online_closes_at": _("00:00 is the end of the day before."),
            "held_places": _("Only people at the door can take these."),
        }

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data, instance=copy(event))
        self.fields["fee"].help_text = _("A change also applies to those who have paid.")

    def clean(self) -> dict[str, Any]:
        """The times are meant in the zone that the form names, which may be a new one."""
        typed = self.cleaned_data
        if typed.keys() >= {"time_zone", *events.MOMENTS}:
            zone = ZoneInfo(typed["time_zone"])
            typed |= {name: typed[name].replace(tzinfo=zone) for name in events.MOMENTS}
            # Before the model checks that they precede the start.
            typed |= moving.deadlines_following(self.instance, typed)
        return typed


class PointsForm(EditForm):
    use_required_attribute = False  # An empty list that is out of sight must not stop the browser.

    scoring = forms.ChoiceField(
        label=_("Points"),
        widget=forms.RadioSelect,
        choices=[
            (Event.Scoring.ORDER, _("By order of going out: 0 for the first out, then 1, 2…")),
            (Event.Scoring.LOSER, _("Loser only: 1 for the loser")),
            (Event.Scoring.CUSTOM, _("Custom: a list for each number of players")),
        ],
    )

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data, initial={"scoring": event.scoring})
        self.is_custom = self["scoring"].value() == Event.Scoring.CUSTOM
        for players in PLAYERS_IN_A_DEAL:
            points = event.custom_points.get(str(players), list(range(players)))
            self.fields[str(players)] = field = PointsField(players, points)
            # Lists that are not in use keep their values, and cannot be wrong.
            field.disabled = self.is_bound and not self.is_custom

    def settings(self) -> dict[str, Any]:
        lists = dict(self.cleaned_data)
        return {"scoring": lists.pop("scoring"), "custom_points": lists}


class PostponementForm(EditForm):
    day = DayField(label=_("New day"))


class AnnouncementForm(EditForm):
    text = LineField(
        label=_("Announcement"),
        max_length=200,
        required=False,
        help_text=_("Shown on the projector. Leave it empty to take it down."),
    )


class DeskForm(EditForm):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=80)
    address = LineField(label=_("Address"), max_length=200, required=False)
