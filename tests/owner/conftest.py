import ssl
import subprocess

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from cccj import network
from tests.servers import Postbox, missing

USER, PASSWORD = "club@example.org", "open/ses#ame"


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.EMAIL_BACKEND = "tournaments.core.mail_server.Backend"


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """One file with a key and its certificate, for 127.0.0.1."""
    path = tmp_path_factory.mktemp("tls") / "both.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    try:
        made = subprocess.run(
            [*command.split(), *names, "-keyout", "-"], capture_output=True, check=True
        )
    except FileNotFoundError:
        missing("OpenSSL")
    path.write_bytes(made.stdout)
    return path


class Provider(Postbox):
    """A mail provider's server: it wants STARTTLS and a password."""

    def __init__(self, certificate):
        super().__init__()
        self.passwords = []
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.tls.load_cert_chain(certificate)

    def start(self):
        self.server = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="localhost",
            tls_context=self.tls,
            auth_required=True,
            authenticator=self.check,
        )
        self.server.start()

    def check(self, server, session, envelope, mechanism, given):
        self.passwords.append(given.password.decode())
        is_right = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
        return AuthResult(success=is_right, handled=False)


@pytest.fixture
def provider(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    box = Provider(certificate)
    box.start()
    yield box
    box.stop()


@pytest.fixture
def wifi():
    """This machine's own address on its network."""
    return next(iter(network.local_addresses()), None) or missing("A network adapter")
