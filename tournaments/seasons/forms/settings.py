"""A season's name, dates, scoring and calendar."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.registry import SHEET_GAMES
from tournaments.core.edits import EditForm
from tournaments.core.forms import DayField, LineField, SlugField, time_zones
from tournaments.formats.season_ranking import Formula

from ..models import GameKind, Season
from .rules import RulesForm

MOST_GAMES = 10_000


class NameAndDatesForm(EditForm):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    first_day = DayField(label=_("First day"), required=False)
    last_day = DayField(
        label=_("Last day"),
        required=False,
        help_text=_("For a summer tournament, give the same day twice."),
    )


class NextSeasonForm(NameAndDatesForm):
    slug = SlugField()

    field_order = ["name", "slug"]


class DetailsForm(NameAndDatesForm):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, initial="ca")
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones, initial="Europe/Madrid")


class NewSeasonForm(NextSeasonForm, DetailsForm):
    """The first season also needs what the next ones inherit."""


class ScoringForm(EditForm):
    ranking = forms.ChoiceField(
        label=_("Rank by"),
        choices=[("total", _("Total points")), ("average", _("Average points a game"))],
        widget=forms.RadioSelect,
    )
    minimum_games = forms.IntegerField(
        label=_("Fewest games for a rank"),
        help_text=_("Only when ranking by average."),
        min_value=1,
        max_value=MOST_GAMES,
    )
    best_games = forms.IntegerField(
        label=_("Best games that count for each player"),
        help_text=_("Left empty, every game counts."),
        min_value=1,
        max_value=MOST_GAMES,
        required=False,
    )

    def __init__(self, season: Season, data: Any) -> None:
        ranking = "average" if season.by_average else "total"
        super().__init__(data, initial=vars(season.formula) | {"ranking": ranking})
        self.sizes = sorted(map(int, season.scales))
        for players in self.sizes:
            self.fields[f"scale_{players}"] = forms.CharField(
                label=_("Points by place at a table of %(players)s") % {"players": players},
                initial=season.scale_for(players),
                max_length=120,
            )

    @property
    def formula(self) -> Formula:
        data = self.cleaned_data
        return Formula(data["best_games"], data["ranking"] == "average", data["minimum_games"])

    @property
    def scales(self) -> dict[int, str]:
        return {players: self.cleaned_data[f"scale_{players}"] for players in self.sizes}


class KindForm(EditForm, RulesForm):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=60)
    high_wins = forms.BooleanField(label=_("The highest score wins"), required=False)

    def __init__(self, kind: GameKind | None, data: Any) -> None:
        super().__init__(data, initial=vars(kind) if kind else None)
        if kind:
            self.ask_for(kind.rules, only_agreed=False)
        if kind and kind.rules.key in SHEET_GAMES:
            help_text = _("For results entered as final scores. The pad follows the rules.")
            self.fields["high_wins"].help_text = help_text


class TimbaForm(EditForm):
    date = DayField(label=_("Date"))
    venue = LineField(label=_("Venue"), max_length=120, required=False)
