"""Choosing, adding and changing members."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from tournaments.core.edits import EditForm
from tournaments.core.forms import LineField
from tournaments.core.names import tidy

from ..models import Game, Member, Season, Timba
from ..services.returning import Answers, Question, WhoIsIt

NAME_LENGTH = 100


def on_the_list(season: Season, timba: Timba, game: Game | None = None) -> list[Member]:
    """Those who can be chosen: whoever is active, came or is in the game. Guests are last."""
    seated = [seat.member_id for seat in game.seats.all()] if game else []
    people = season.members.filter(
        Q(is_active=True) | Q(timbes=timba) | Q(pk__in=seated)
    ).distinct()
    return sorted(people, key=lambda member: (member.is_guest, member.alphabet))


class MemberField(forms.TypedChoiceField):
    """One of these people, in groups if wished. It costs no query, however many a form has."""

    def __init__(self, groups: Iterable[tuple[object, list[Member]]], **options: Any) -> None:
        groups = [(label, people) for label, people in groups if people]
        members = {str(member.pk): member for _label, people in groups for member in people}
        choices = [(label, [(m.pk, m.full_name) for m in people]) for label, people in groups]
        super().__init__(
            choices=[("", "–"), *choices], coerce=members.get, empty_value=None, **options
        )


class AskingForm(forms.Form):
    """A form with names, of which a service may ask who is meant. See `parts/who.html`."""

    questions: Sequence[Question] = ()

    @contextmanager
    def asking(self) -> Iterator[Answers]:
        sent = ((key.partition("who:"), value) for key, value in self.data.items())
        try:
            yield {
                name: int(value)
                for (_before, is_answer, name), value in sent
                if is_answer and re.fullmatch("[0-9]{1,18}", value)
            }
        except WhoIsIt as asked:
            self.questions = asked.questions
            if not self.data.get("is_namesake"):  # It would seem to ask the same.
                self.fields.pop("is_namesake", None)
            raise


class NewMembersForm(AskingForm):
    names = forms.CharField(
        label=_("Names"),
        help_text=_(
            "One on each line, or with commas between them. Names are shown on the public pages."
        ),
        max_length=50_000,
        widget=forms.Textarea({"rows": 4}),
    )
    is_guest = forms.BooleanField(label=_("As guests, with no rank"), required=False)
    allow_namesakes = forms.BooleanField(
        label=_("Add them even if the list has the same name"), required=False
    )

    def clean_names(self) -> list[str]:
        names = [name for line in self.cleaned_data["names"].splitlines() for name in _names(line)]
        if not names:
            raise forms.ValidationError(self.fields["names"].error_messages["required"])
        if max(map(len, names)) > NAME_LENGTH:
            message = _("A name can have %(limit)s letters at most. Put each on its own line.")
            raise forms.ValidationError(message % {"limit": NAME_LENGTH})
        return names


def _names(line: str) -> list[str]:
    """One comma may stand between two people, or between a surname and its first name."""
    parts = [name for part in re.split("[,;]", line) if (name := tidy(part))]
    if len(parts) == 2 and ";" not in line:
        message = _("Is “%(line)s” one person or two? Put each on its own line, with no comma.")
        raise forms.ValidationError(message % {"line": Truncator(tidy(line)).chars(NAME_LENGTH)})
    return parts


class MemberForm(EditForm):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    is_guest = forms.BooleanField(label=_("A guest, with no rank"), required=False)
    is_active = forms.BooleanField(
        label=_("Still plays"),
        help_text=_("Untick for someone who has left the club. The results stand."),
        required=False,
    )


class MergeForm(forms.Form):
    def __init__(self, season: Season, double: Member, data: Any) -> None:
        super().__init__(data)
        others = sorted(season.members.exclude(pk=double.pk), key=lambda m: m.alphabet)
        self.fields["keep"] = MemberField([(None, others)], label=_("Is the same person as"))


class AttendanceForm(AskingForm, EditForm):
    guest = LineField(label=_("A new guest"), max_length=NAME_LENGTH, required=False)
    is_namesake = forms.BooleanField(
        label=_("This is a different person: register anyway"), required=False
    )

    def __init__(self, season: Season, timba: Timba, data: Any) -> None:
        super().__init__(data)
        guest = _("guest")
        if not self.data.get("guest"):
            del self.fields["is_namesake"]
        self.fields["present"] = forms.TypedMultipleChoiceField(
            label=_("Who came?"),
            help_text=_("Untick whoever goes home, to leave them out of the next draw."),
            choices=[
                (
                    member.pk,
                    f"{member.full_name} ({guest})" if member.is_guest else member.full_name,
                )
                for member in on_the_list(season, timba)
            ],
            initial=list(timba.present.values_list("pk", flat=True)),
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )
        self.order_fields(["present"])
