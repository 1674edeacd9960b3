"""The manual's settings and nginx site, with only their ports and paths changed."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Mailbox
from django.conf import settings

from tests.servers import (
    CCCJ,
    ROOT,
    Process,
    Redis,
    Site,
    environment,
    free_port,
    missing,
    postgres,
    wait_for,
)

pytestmark = [
    pytest.mark.servers,
    pytest.mark.skipif(sys.platform != "linux", reason="The recipe is for Linux"),
]

MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")
HOST = "cards.example.org"
VISITOR = "127.0.0.2"  # Not the proxy's own address.
PASSWORD = "trumpis ir pīķis"


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


class Nginx(Process):
    def __init__(self, folder, sites):
        program = shutil.which("nginx") or missing("nginx")
        self.port, self.plain_port = free_port(), free_port()
        self.certificate = folder / "fullchain.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", f"/CN={HOST}", "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(["openssl", *request.split(), *names], cwd=folder, check=True)
        site = block("nginx")
        for written, here in {
            ":8001;": f":{sites[0].port};",
            ":8002;": f":{sites[1].port};",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            f"/etc/letsencrypt/live/{HOST}": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            site = site.replace(written, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (folder / "nginx.conf").write_text(f"{main} http {{ {paths} {site} }}")
        super().__init__([program, "-p", folder, "-c", folder / "nginx.conf"])

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Server:
    def __init__(self, running, folder):
        self.database = running.enter_context(postgres()).url
        recipe = dict(line.split("=") for line in block("env").splitlines())
        self.inbox = Mailbox(folder / "mail")
        smtp = Controller(self.inbox, "127.0.0.1", free_port(), server_hostname="localhost")
        smtp.start()
        running.callback(smtp.stop)
        private = {
            "CCCJ_DATA_DIR": str(folder),
            "DATABASE_URL": self.database,
            "REDIS_URL": running.enter_context(Redis()).url,
            "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
        }
        self.env = environment(folder, **recipe | private)
        self.sites = [running.enter_context(Site(self.env)) for _ in range(2)]
        self.nginx = running.enter_context(Nginx(folder, self.sites))

    def run(self, *arguments):
        return subprocess.check_output([*CCCJ, *arguments], env=self.env, text=True).strip()

    def browser(self, **headers):
        trust = ssl.create_default_context(cafile=self.nginx.certificate)
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.nginx.port}",
            transport=httpx.HTTPTransport(verify=trust, local_address=VISITOR),
            headers={"Host": HOST, "Origin": f"https://{HOST}", **headers},
            trust_env=False,
            timeout=30,
        )


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ExitStack() as running:
        yield Server(running, tmp_path_factory.mktemp("server"))


def submit(browser, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    return browser.post(path, data={"csrfmiddlewaretoken": token, **fields})


def test_the_owner_signs_in_over_https_and_sees_a_change_arrive_live(server):
    link = server.run("reset_password").removeprefix(f"https://{HOST}")
    server.run("create_season", "club")
    with server.browser() as owner:
        welcome = submit(owner, link, username="olga", password1=PASSWORD, password2=PASSWORD)
        assert welcome.headers["Location"] == "/staff/"
        assert "max-age=31536000" in welcome.headers["Strict-Transport-Security"]
        assert {cookie.name: cookie.secure for cookie in owner.cookies.jar}["sessionid"]

        with owner.stream("GET", "/live/club/", headers={"Accept": "text/event-stream"}) as news:
            lines = news.iter_lines()
            next(lines)
            submit(owner, "/competitions/club/staff/", name="Sergi", post="scorer")
            version = owner.get("/api/v1/seasons/club").json()["version"]
            assert any(version in line for _, line in zip(range(12), lines, strict=False))


def test_the_jobs_service_mails_a_password_link_through_the_mail_server(server):
    script = "User.objects.create(username='inese', email='inese@example.org')"
    server.run("shell", "--command", script)
    arguments = re.search(r"ExecStart=\S+/celery (.*)", MANUAL)[1].split()
    with Process([sys.executable, "-m", "celery", *arguments], env=server.env):
        with server.browser() as visitor:
            submit(visitor, "/password/forgotten/", email="inese@example.org")
        (mail,) = wait_for(lambda: list(server.inbox.mailbox))
    assert (mail["From"], mail["To"]) == (f"cccj@{HOST}", "inese@example.org")
    assert f"https://{HOST}/welcome/" in mail.get_payload()


def test_a_restore_reaches_the_running_sites_cached_pages(server, tmp_path):
    def has_season():
        return visitor.get("/seasons/later/").status_code == 200

    server.run("backup", tmp_path / "before.cccj")
    server.run("create_season", "later")
    with server.browser() as visitor:
        assert all(has_season() for _ in server.sites)
        server.run("restore", tmp_path / "before.cccj", "--replace")
        wait_for(lambda: not any(has_season() for _ in server.sites), seconds=15)


def test_the_site_learns_the_visitors_address_and_not_one_that_they_claim(server):
    with server.browser(**{"X-Forwarded-For": "127.0.0.9"}) as visitor:
        submit(visitor, "/sign-in/", username="nobody", password="a guess")
    with psycopg.connect(server.database) as database:
        seen = database.execute("SELECT host(ip_address) FROM axes_accessattempt").fetchall()
    assert seen == [(VISITOR,)]


def test_plain_http_is_redirected_even_if_a_visitor_calls_it_https(server):
    with server.browser(**{"X-Forwarded-Proto": "https"}) as visitor:
        for port in (server.nginx.plain_port, server.sites[0].port):
            response = visitor.get(f"http://127.0.0.1:{port}/sign-in/")
            assert response.headers["Location"] == f"https://{HOST}/sign-in/"


def test_the_site_answers_to_no_other_name(server):
    with server.browser(Host="other.example.org") as visitor:
        assert visitor.get("/").status_code == 400


def test_the_manual_lists_every_setting_and_no_other():
    sources = "".join(path.read_text("utf-8") for path in settings.PROJECT_DIR.glob("*.py"))
    read = set(re.findall(r'"(CCCJ_\w+|\w+_URL)"', sources))
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", MANUAL, re.MULTILINE)) == read
