"""The server that sends the site's mail: the environment's, else the one that the owner set up.

The owner's is a file, so its password is in no backup. Every process reads it for each use.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.mail.backends import smtp
from django.db import models
from django.utils.translation import gettext_lazy as _

from .files import write_private


class Encryption(models.TextChoices):
    STARTTLS = "starttls", _("STARTTLS, usually port 587")
    SSL = "ssl", _("SSL/TLS, usually port 465")
    NONE = "none", _("None, usually port 25")


USUAL_PORTS: dict[str, int] = {Encryption.STARTTLS: 587, Encryption.SSL: 465, Encryption.NONE: 25}


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    encryption: str
    user: str
    password: str = field(repr=False)
    sender: str


class Backend(smtp.EmailBackend):
    def __init__(self, server: MailServer | None = None, **options: Any) -> None:
        super().__init__(**options)
        if server := server or current():
            self.host, self.port = server.host, server.port
            self.username, self.password = server.user, server.password
            self.use_tls = server.encryption == Encryption.STARTTLS
            self.use_ssl = server.encryption == Encryption.SSL


def current() -> MailServer | None:
    return fixed() or stored()


def fixed() -> MailServer | None:
    """The one that EMAIL_URL names."""
    if not settings.EMAIL_HOST:
        return None
    encryption = Encryption.STARTTLS if settings.EMAIL_USE_TLS else Encryption.NONE
    return MailServer(
        settings.EMAIL_HOST,
        settings.EMAIL_PORT,
        Encryption.SSL if settings.EMAIL_USE_SSL else encryption,
        settings.EMAIL_HOST_USER,
        settings.EMAIL_HOST_PASSWORD,
        settings.DEFAULT_FROM_EMAIL,
    )


def stored() -> MailServer | None:
    try:
        return MailServer(**json.loads(path().read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):  # A damaged file must not stop an entry.
        return None


def sender() -> str:
    server = current()
    return settings.FIXED_SENDER or (server.sender if server else settings.DEFAULT_FROM_EMAIL)


def store(server: MailServer) -> None:
    write_private(path(), json.dumps(asdict(server)).encode())


def forget() -> None:
    path().unlink(missing_ok=True)


def path() -> Path:
    return Path(settings.DATA_DIR, "mail.json")
