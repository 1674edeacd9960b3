from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.registration.samples import make_event
from tests.servers import free_port


@pytest.fixture
def event(db):
    return make_event()


class Postbox:
    """A real SMTP server on the loopback, which refuses any address that starts with `nobody`."""

    def __init__(self):
        self.port, self.letters, self.server = free_port(), [], None

    def start(self):
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self.server.start()

    def stop(self):
        if self.server:
            self.server.stop()
        self.server = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def postbox(settings):
    box = Postbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    box.start()
    yield box
    box.stop()
