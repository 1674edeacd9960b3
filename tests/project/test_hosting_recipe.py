"""The files of deploy/, with only their ports and paths changed."""

import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, suppress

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
DEPLOY = ROOT / "deploy"
HOST = "cards.localhost"  # For such a name, Caddy is its own certificate authority.
VISITOR = "127.0.0.2"  # Not the proxy's own address.
PASSWORD = "trumpis ir pīķis"


def deployed(name):
    return (DEPLOY / name).read_text("utf-8").replace("DOMAIN", HOST)


def command_of(unit):
    line = re.search(r"^ExecStart=/opt/cccj/bin/(.*)", deployed(unit), re.MULTILINE)[1]
    return [sys.executable, "-m", *shlex.split(line)]


class Caddy(Process):
    def __init__(self, folder, site_ports):
        program = shutil.which("caddy") or missing("Caddy")
        self.port, self.plain_port = free_port(), free_port()
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        ports = f"http_port {self.plain_port}\nhttps_port {self.port}\ndefault_bind 127.0.0.1"
        site = deployed("Caddyfile")
        for written, here in {
            "admin off": f"admin off\nlocal_certs\n{ports}",
            "127.0.0.1:8001 127.0.0.1:8002": " ".join(f"127.0.0.1:{each}" for each in site_ports),
            "lb_try_duration 15s": "lb_try_duration 1s",
            "/etc/caddy": str(folder),
        }.items():
            assert written in site
            site = site.replace(written, here)
        (folder / "Caddyfile").write_text(site)
        env = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        super().__init__([program, "run", "--config", folder / "Caddyfile"], env=env)

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            trust = self.trust()
            trust.set_alpn_protocols(["h2", "http/1.1"])
            with trust.wrap_socket(plain, server_hostname=HOST) as secure:
                return secure.selected_alpn_protocol()
        return False

    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    def browser(self, **headers):
        def name_the_site(request):
            request.extensions["sni_hostname"] = HOST

        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            transport=httpx.HTTPTransport(verify=self.trust(), local_address=VISITOR),
            headers={"Host": HOST, "Origin": f"https://{HOST}", **headers},
            event_hooks={"request": [name_the_site]},
            trust_env=False,
            timeout=30,
        )


class Server:
    def __init__(self, running, folder):
        self.database = running.enter_context(postgres()).url
        recipe = dict(re.findall(r"^(\w+)=(.*)", deployed("cccj.env"), re.MULTILINE))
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
        self.caddy = running.enter_context(Caddy(folder, [site.port for site in self.sites]))
        self.browser = self.caddy.browser

    def run(self, *arguments):
        return subprocess.check_output([*CCCJ, *arguments], env=self.env, text=True).strip()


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
    with Process(command_of("cccj-jobs.service"), env=server.env):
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
        for port in (server.caddy.plain_port, server.sites[0].port):
            response = visitor.get(f"http://127.0.0.1:{port}/sign-in/")
            assert response.headers["Location"] == f"https://{HOST}/sign-in/"


def test_the_site_answers_to_no_other_name(server):
    with server.browser(Host="other.example.org") as visitor:
        assert visitor.get("/").text == ""
        assert visitor.get(server.sites[0].url).status_code == 400


def test_caddy_speaks_http2_so_that_live_pages_do_not_use_up_a_browsers_connections(server):
    assert server.caddy.answers() == "h2"


def test_caddy_passes_over_a_web_process_that_is_down(server, tmp_path):
    with Caddy(tmp_path, [free_port(), server.sites[0].port]) as caddy, caddy.browser() as visitor:
        visitor.get("/sign-in/").raise_for_status()
        form = {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}
        assert [visitor.post("/sign-in/", data=form).status_code for _ in range(2)] == [200, 200]


def test_a_private_link_stays_out_of_caddys_log_when_the_site_is_down(tmp_path):
    link = "/events/cup/me/aRR-Bk7CtfAEyngNg19h0A/"
    with Caddy(tmp_path, [free_port()]) as caddy:
        with caddy.browser(Referer=f"https://{HOST}{link}") as player:
            assert player.get(link).is_server_error
        caddy.stop()
        assert HOST in caddy.output
        assert link not in caddy.output


def bash(*arguments):
    return subprocess.run(["bash", *arguments], capture_output=True, encoding="utf-8")


def read_setting(folder, line):
    (folder / "cccj.env").write_text(f"# A note\n\n; Another\n{line}", "utf-8")
    script = '. "$0"; read_settings "$1"; printf %s "${settings[NAME]}"'
    return bash("-euc", script, DEPLOY / "settings.sh", folder / "cccj.env")


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("NAME=Cūkas klubs <a@example.org>", "Cūkas klubs <a@example.org>"),
        ("NAME=a#b/c=d $HOME `id` it's", "a#b/c=d $HOME `id` it's"),
        (" NAME = a b \r\n", "a b"),
        ('NAME="a b"', "a b"),
        ("NAME='\"a\" \\ b'", '"a" \\ b'),
        ("NAME=a\nNAME=", ""),
    ],
)
def test_the_servers_command_takes_a_setting_whole_and_runs_nothing_in_it(tmp_path, line, value):
    read = read_setting(tmp_path, line)
    assert (read.returncode, read.stdout) == (0, value)


@pytest.mark.parametrize("line", ["NAME=se\\cret", 'NAME="se" cret', "export NAME=secret"])
def test_a_setting_that_systemd_would_read_otherwise_is_refused_and_not_shown(tmp_path, line):
    read = read_setting(tmp_path, line)
    assert read.returncode == 1
    assert "Line 4 of" in read.stderr
    assert "cret" not in read.stderr


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ([], "Give the site's name, once"),
        (["a.localhost", "b.localhost"], "Give the site's name, once"),
        (["--proxy"], "There is no option"),
        (["https://a.localhost"], "is not a domain name"),
        (["a.localhost {"], "is not a domain name"),
        (["cūkas.localhost"], "is not a domain name"),
        (["127.0.0.1"], "is not a domain name"),
        (["a." * 125 + "localhost"], "is not a domain name"),
    ],
)
def test_the_script_refuses_what_is_not_one_domain_name(arguments, error):
    ended = bash(DEPLOY / "install.sh", *arguments)
    assert ended.returncode == 1
    assert error in ended.stderr


def test_the_manual_lists_every_setting_and_no_other():
    sources = "".join(path.read_text("utf-8") for path in settings.PROJECT_DIR.glob("*.py"))
    read = set(re.findall(r'"(CCCJ_\w+|\w+_URL)"', sources))
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", MANUAL, re.MULTILINE)) == read
