from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from cccj import data_folder, database, environment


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
