"""Trying a mail server with one message, and saying in plain words what went wrong."""

import smtplib
import socket
import ssl

from django.core.mail import EmailMessage
from django.utils.encoding import force_str
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.mail_server import Backend, MailServer

LONGEST_ANSWER = 300


def send(server: MailServer, address: str) -> None:
    body = _("If you can read this, the site can send mail to players.")
    letter = EmailMessage(
        _("A test from your card tournament site"), body, server.sender, [address]
    )
    try:
        Backend(server).send_messages([letter])
    except (OSError, ValueError) as error:  # SMTP's own errors are among the first.
        field, advice = _explain(error)
        answer = _answer_in(error)[:LONGEST_ANSWER]
        raise Refusal("not-sent", f"{advice} ({answer})", field=field) from None


def _explain(error: Exception) -> tuple[str | None, str]:
    """The field to mend, and how."""
    match error:
        case socket.gaierror():
            return "host", _("No server has this name, or this computer has no internet.")
        case ssl.SSLCertVerificationError():
            return "host", _(
                "The server could not prove who it is. Check its name, and this computer's date."
            )
        case smtplib.SMTPAuthenticationError():
            return "password", _("The server did not accept this user name and password.")
        case smtplib.SMTPSenderRefused(smtp_code=530):
            return "password", _("The server wants encryption, a user name and a password.")
        case smtplib.SMTPSenderRefused():
            return "sender", _("The server does not let you send from this address.")
        case smtplib.SMTPRecipientsRefused():
            return "test_to", _("The server does not take mail for this address.")
        case smtplib.SMTPNotSupportedError() if "AUTH" in str(error):
            return "password", _(
                "This server takes no password here. Leave it empty, or choose encryption."
            )
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            return "encryption", _("The server expects another encryption or another port.")
        case smtplib.SMTPException() | ValueError():
            return None, _("The server did not take the message.")
    return "host", _("The server does not answer. Check its name, the port and the internet.")


def _answer_in(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
        return f"{code} {force_str(words, errors='replace')}"
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{error.smtp_code} {force_str(error.smtp_error, errors='replace')}"
    return str(error)
