"""The form with which the organiser writes to players."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms import LineField, TextField

from ..models import Event, Message
from ..services import mail, messages


class MessageForm(forms.Form):
    group = forms.ChoiceField(
        label=_("To whom"), widget=forms.RadioSelect, initial=Message.Group.EVERYBODY
    )
    language = forms.ChoiceField(
        label=_("Only those whose language is"),
        choices=[("", _("Any language")), *settings.LANGUAGES],
        required=False,
    )
    subject = LineField(label=_("Subject"), max_length=150)
    body = TextField(
        label=_("Message"),
        max_length=5000,
        rows=8,
        help_text=_("Each player's greeting, status and link are added in their own language."),
    )
    test_to = forms.EmailField(label=_("Send a test mail to"), max_length=254, required=False)

    def __init__(self, event: Event, data: Any, **initial: object) -> None:
        super().__init__(data, initial=initial)
        self.event = event
        if not mail.is_set_up():
            self.fields["body"].help_text = ""
        self.fields["group"].choices = [  # type: ignore[attr-defined]
            (group, f"{label} ({messages.readers(Message(event=event, group=group)).count()})")
            for group, label in Message.Group.choices
        ]

    def message(self) -> Message:
        typed = {name: value for name, value in self.cleaned_data.items() if name != "test_to"}
        return Message(event=self.event, **typed)
