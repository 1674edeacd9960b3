import runpy
import shutil
import sqlite3
import ssl
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import kombu
import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from cccj import data_folder, database, environment
from tests.servers import Process, missing


@pytest.mark.parametrize(
    "address",
    [
        "mysql://me:hush@127.0.0.1/db",
        "hush",
        "postgres://me:hush@127.0.0.1:port/db",
        "postgres:hush",
    ],
)
def test_a_bad_database_address_is_named_but_not_repeated(monkeypatch, address):
    monkeypatch.setenv("DATABASE_URL", address)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as caught:
        environment.database(Path())
    assert "hush" not in str(caught.value)


def test_sqlite_at_another_place_keeps_its_safe_locking(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:////elsewhere/cards.sqlite3")
    config = environment.database(Path())
    assert config["NAME"] == "/elsewhere/cards.sqlite3"
    assert config["OPTIONS"]["transaction_mode"] == "IMMEDIATE"


@pytest.mark.parametrize("address", ["cards.example.org", "https://example.org/cards", "https://"])
def test_the_site_address_is_a_scheme_and_a_host(monkeypatch, address):
    monkeypatch.setenv("CCCJ_SITE_URL", address)
    with pytest.raises(ImproperlyConfigured, match="CCCJ_SITE_URL"):
        environment.site_url()


def test_a_mail_address_may_quote_its_user(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://club%40example.org:hush@127.0.0.1:2587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_PORT"]) == ("club@example.org", 2587)
    assert mail["EMAIL_USE_TLS"]


def test_a_command_gives_up_on_a_data_folder_that_stays_locked(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(data_folder, "LOCK_WAIT_SECONDS", 0)
    with data_folder.locked(tmp_path), pytest.raises(CommandError, match="not be acquired"):
        database.prepare()


def test_each_data_folder_makes_a_key_of_its_own_and_keeps_it(tmp_path):
    key = data_folder.secret_key(tmp_path / "one")
    assert len(key) >= 50
    assert key == data_folder.secret_key(tmp_path / "one")
    assert key != data_folder.secret_key(tmp_path / "two")


@pytest.mark.parametrize("password", ["12/34", "a#b?c", "p@ss:[x]", "with space+plus"])
@pytest.mark.parametrize("spell", [str, lambda text: quote(text, safe="")], ids=["as is", "quoted"])
def test_a_mail_password_may_hold_any_sign(monkeypatch, password, spell):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://club@example.org:{spell(password)}@127.0.0.1:2587")
    mail = environment.mail()
    read = [mail[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
    assert read == ["club@example.org", password, "127.0.0.1", 2587]


@pytest.mark.parametrize(
    ("variables", "sender"),
    [
        ({}, "club@example.org"),
        ({"CCCJ_FROM_EMAIL": "cup@example.org"}, "cup@example.org"),
        ({"CCCJ_SITE_URL": "https://cards.example.org"}, "cccj@cards.example.org"),
    ],
)
def test_a_laptop_sends_mail_as_its_mail_user(monkeypatch, variables, sender):
    for name, value in {"EMAIL_URL": "smtp://club%40example.org:x@127.0.0.1", **variables}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delitem(sys.modules, "cccj.settings")
    assert runpy.run_module("cccj.settings")["DEFAULT_FROM_EMAIL"] == sender


def test_a_commit_reaches_the_disk_itself_on_macos():
    with closing(sqlite3.connect(":memory:")) as sqlite:
        sqlite.executescript(environment.SQLITE_OPTIONS["init_command"])
        assert sqlite.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_broker_checks_the_certificate_of_redis():
    broker = kombu.Connection(environment.broker_url("rediss://127.0.0.1:6380/2"))
    assert broker.ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


@pytest.mark.servers
def test_the_broker_reaches_redis_through_a_socket(tmp_path):
    path, program = tmp_path / "r", shutil.which("redis-server") or missing("Redis")
    address = f"unix://:hush@{path}?db=3"
    with Process([program, "--port", "0", "--unixsocket", path, "--requirepass", "hush"]) as server:
        server.wait_for(path.exists)
        with kombu.Connection(environment.broker_url(address)) as broker:
            broker.SimpleQueue("jobs").put("one")
        with redis.Redis.from_url(address) as client:
            assert client.llen("jobs") == 1
