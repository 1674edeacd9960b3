"""The forms of a club's organisers, and what a visitor asks of the all-time table."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.core.edits import EditForm
from tournaments.core.forms import LineField, SlugField, TextField, time_zones
from tournaments.core.models import Club
from tournaments.core.names import listing
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.forms.people import NAME_LENGTH, AskingForm
from tournaments.seasons.models import Person
from tournaments.seasons.services.people import members_of

USUAL_MINIMUM = 10


class NameForm(EditForm):
    name = LineField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, initial="ca")
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones, initial="Europe/Madrid")


class NewClubForm(NameForm):
    slug = SlugField()

    field_order = ["name", "slug"]


class ClubForm(NameForm):
    text = TextField(label=_("About the club"), max_length=2000, required=False)
    has_ratings = forms.BooleanField(label=_("Show ratings"), required=False)

    field_order = ["name", "text", "has_ratings"]


class OrganiserForm(forms.Form):
    name = LineField(label=_("Name"), max_length=80)


class JoinForm(forms.Form):
    def __init__(self, others: QuerySet[Club], data: Any) -> None:
        super().__init__(data)
        field = forms.ModelChoiceField(
            others.prefetch_related("competitions"),
            label=_("The other club"),
            to_field_name="slug",
            widget=forms.RadioSelect,
        )
        field.label_from_instance = _with_competitions  # type: ignore[method-assign,assignment]
        self.fields["other"] = field


def _with_competitions(club: Club) -> str:
    return f"{club} ({listing(list(club.competitions.all())[:3]) or '–'})"


class TitleForm(AskingForm):
    year = forms.IntegerField(label=_("Year"), min_value=1800, max_value=2199)
    champion = LineField(
        label=_("Champion"),
        help_text=_("For a shared title, add each champion in turn."),
        max_length=NAME_LENGTH,
    )
    name = LineField(label=_("What was won"), max_length=120, required=False)


class PersonForm(EditForm):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    by_initials = forms.BooleanField(
        label=_("Show only the initials"),
        help_text=_("On every public page, in replays, on printed tables and in the API."),
        required=False,
    )


class MergeForm(forms.Form):
    def __init__(self, others: Iterable[tuple[Person, str]], data: Any) -> None:
        super().__init__(data)
        choices = [(each.pk, f"{each.full_name} ({years})") for each, years in others]
        self.fields["keep"] = forms.TypedChoiceField(
            label=_("Is the same person as"), choices=[("", "–"), *choices], coerce=int
        )


class TwinsForm(forms.Form):
    """Each choice is a duplicate and the person who stays."""

    def __init__(self, pairs: Iterable[tuple[Person, Person, str]], data: Any) -> None:
        super().__init__(data)
        self.fields["pairs"] = forms.TypedMultipleChoiceField(
            label=_("Tick those who are one person"),
            choices=[(f"{double.pk}-{kept.pk}", label) for double, kept, label in pairs],
            coerce=lambda pair: tuple(map(int, pair.split("-"))),
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "invalid_choice": _("Somebody has changed this meanwhile. Look at it again.")
            },
        )


class SplitForm(forms.Form):
    name = LineField(label=_("The other person's name"), max_length=NAME_LENGTH)

    def __init__(self, person: Person, data: Any) -> None:
        super().__init__(data, initial={"name": person.name})
        parts = [(f"title-{title.pk}", str(title)) for title in person.past_titles.all()]
        parts += [(f"member-{member.pk}", member.season.name) for member in members_of(person)]
        self.fields["parts"] = forms.MultipleChoiceField(
            label=_("Tick what is the other person's"),
            choices=parts,
            widget=forms.CheckboxSelectMultiple,
        )

    def ticked(self, what: str) -> list[int]:
        parts = (part.split("-") for part in self.cleaned_data["parts"])
        return [int(pk) for kind, pk in parts if kind == what]


class AllTimeForm(forms.Form):
    """Whatever makes no sense in the address is passed over."""

    by = forms.CharField()
    minimum = forms.IntegerField(min_value=1, max_value=100_000)

    @property
    def formula(self) -> Formula:
        self.is_valid()
        data = self.cleaned_data
        return Formula(None, data.get("by") == "average", data.get("minimum", USUAL_MINIMUM))
