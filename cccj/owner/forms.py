"""The form that sets up mail."""

from dataclasses import asdict
from email.utils import parseaddr
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from tournaments.core import addresses, mail_server
from tournaments.core.mail_server import USUAL_PORTS, Encryption, MailServer

EXACT = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
# The SMTP library can sign in with no others.
PLAIN_LETTERS = RegexValidator(r"^[ -~]*\Z", _("Letters with accents cannot be used here."))


class MailForm(forms.Form):
    sender = forms.EmailField(label=_("Send from this address"), max_length=254)
    host = forms.CharField(
        label=_("Outgoing mail server (SMTP)"),
        help_text=_("Your mail provider's help pages name it. Gmail's is smtp.gmail.com."),
        max_length=253,
        validators=[
            RegexValidator(
                r"^[\w-]{1,63}(\.[\w-]{1,63})*\Z",
                _("Write just the server's name, like smtp.example.org."),
            )
        ],
        widget=forms.TextInput(EXACT),
    )
    encryption = forms.ChoiceField(label=_("Encryption"), choices=Encryption.choices)
    port = forms.IntegerField(
        label=_("Port"),
        help_text=_("Leave it empty for the usual one."),
        min_value=1,
        max_value=65535,
        required=False,
    )
    user = forms.CharField(
        label=_("User name at the mail server"),
        help_text=_("Leave it empty if it is the address that you send from."),
        max_length=254,
        required=False,
        validators=[PLAIN_LETTERS],
        widget=forms.TextInput(EXACT),
    )
    password = forms.CharField(
        label=_("Password at the mail server"),
        help_text=_(
            "Gmail and many others need an app password, made in the mail account's settings. "
            "It is never shown again, and is in no backup."
        ),
        max_length=500,
        required=False,
        strip=False,
        validators=[PLAIN_LETTERS],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    test_to = forms.EmailField(label=_("Send the test to"), max_length=254)

    def __init__(self, data: Any, own_address: str) -> None:
        super().__init__(data, initial={"test_to": own_address})
        self.stored = mail_server.stored()
        if mail_server.fixed():
            self.fields = {"test_to": self.fields["test_to"]}
            return
        if stored := self.stored:
            self.initial.update(asdict(stored), password="")
            if stored.port == USUAL_PORTS.get(stored.encryption):
                del self.initial["port"]  # So that it follows a change of encryption.
            if stored.password:
                self.fields["password"].help_text = _("Leave it empty to keep the saved password.")
        if settings.FIXED_SENDER:
            self.initial["sender"] = settings.FIXED_SENDER
            self.fields["sender"] = forms.CharField(
                label=self.fields["sender"].label,
                help_text=_("Fixed by %(setting)s.") % {"setting": "CCCJ_FROM_EMAIL"},
                disabled=True,
            )

    def clean(self) -> None:
        if self.errors or "host" not in self.fields:
            return
        typed = self.cleaned_data
        typed["port"] = typed["port"] or USUAL_PORTS[typed["encryption"]]
        if not typed["password"] and self._is_the_stored_account():
            typed["password"] = self.stored and self.stored.password
        if typed["user"] and not typed["password"]:
            message = _("Type the password. A saved one is kept only for the same server and user.")
            self.add_error("password", message)
        elif typed["password"]:
            typed["user"] = typed["user"] or parseaddr(typed["sender"])[1]
            if typed["encryption"] == Encryption.NONE and not addresses.is_loopback(typed["host"]):
                self.add_error("encryption", _("A password is sent only with encryption."))

    def server(self) -> MailServer:
        typed = {name: value for name, value in self.cleaned_data.items() if name != "test_to"}
        return mail_server.fixed() or MailServer(**typed)

    def _is_the_stored_account(self) -> bool:
        """Or whoever finds the owner signed in could have the password sent to their own server."""
        return self.stored is not None and all(
            self.cleaned_data[name] == getattr(self.stored, name)
            for name in ("host", "port", "encryption", "user")
        )
