"""Forms that change only what was edited, whatever has changed since their page was opened."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponseBase
from django.utils.choices import flatten_choices
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from .actions import locked, locked_with_club
from .models import Scope
from .pages import View

LONGEST_QUOTED = 300


def editing(view: View, lock: Callable[[Any], AbstractContextManager[None]] = locked) -> View:
    """For a view with an `EditForm`: nobody else writes between its reading and its saving."""

    @wraps(view)
    def serve(
        request: HttpRequest, scope: Scope, *args: object, **kwargs: object
    ) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, scope, *args, **kwargs)
        with lock(scope):
            return view(request, scope, *args, **kwargs)

    return serve


def editing_with_club(view: View) -> View:
    """The same, for a service that `reaches_club`."""
    return editing(view, locked_with_club)


class EditForm(forms.Form):
    """Each field carries, hidden, the value that its user saw. `initial` is what is stored now.

    A field left alone takes the stored value. One that somebody else has also changed is an error,
    and saving again then replaces their value knowingly.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    @property
    def carries_what_it_saw(self) -> bool:
        """False for a program that posts the bare fields, as version 1.0.0 took them."""
        return any(name.startswith("initial-") for name in self.data)

    def full_clean(self) -> None:
        conflicts = self._merge() if self.carries_what_it_saw else {}
        super().full_clean()
        for name, theirs in conflicts.items():
            message = _(
                "Somebody has changed this meanwhile, to “%(value)s”. Save again to use yours."
            )
            self.add_error(name, message % {"value": Truncator(str(theirs)).chars(LONGEST_QUOTED)})

    def _merge(self) -> dict[str, object]:
        """Bring the posted data up to date, and return the stored values that it conflicts with."""
        edited, conflicts = self.changed_data, {}
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for bound in self:
            field, name, seen_as = bound.field, bound.html_name, bound.html_initial_name
            hidden = field.hidden_widget()
            hidden.is_localized = field.localize  # As the page wrote it, with a decimal comma.
            stored = hidden.format_value(field.prepare_value(bound.initial)) or ""
            if isinstance(field, forms.MultipleChoiceField):
                seen, ticked = set(data.getlist(seen_as)), set(data.getlist(name))
                data.setlist(seen_as, list(map(str, stored)))
                data.setlist(
                    name, list({*data.getlist(seen_as), *(ticked - seen)} - (seen - ticked))
                )
                continue
            if name not in edited:
                data[name] = stored
            elif _lines(data.get(seen_as)) != _lines(stored) and _differs(
                field, stored, bound.data
            ):
                conflicts[name] = _label(field, stored)
            data[seen_as] = stored
        self.data = data
        return conflicts


def _lines(text: str | None) -> list[str] | None:
    """A browser changes how lines end."""
    return None if text is None else text.splitlines()


def _differs(field: forms.Field, stored: str, typed: object) -> bool:
    return field.has_changed(field.to_python(stored), typed)


def _label(field: forms.Field, stored: str) -> object:
    choices: dict[Any, object] = dict(flatten_choices(getattr(field, "choices", ())))
    return next((label for key, label in choices.items() if str(key) == stored), stored or "–")
