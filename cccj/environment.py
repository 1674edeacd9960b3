"""Reads the settings that come as addresses, and says what is wrong with a bad one."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # Without IMMEDIATE, concurrent writers fail at once instead of waiting their turn.
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    # Each of a dozen threads has a cache of its own, and the system's holds the file anyway.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256",
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def url(name: str, *schemes: str) -> str:
    """An address of one of these kinds, or "". An error never repeats it: it may hold secrets."""
    value = text(name)
    try:
        parts = urlsplit(value)
        is_sound = parts.scheme in schemes and parts.port != 0 and "://" in value
    except ValueError:
        is_sound = False
    if value and not is_sound:
        kinds = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be a valid address that begins with {kinds}")
    return value


def site_url() -> str:
    value = url("CCCJ_SITE_URL", "https", "http").rstrip("/")
    parts = urlsplit(value)
    if value and (parts.path or parts.query or not parts.hostname):
        raise ImproperlyConfigured("CCCJ_SITE_URL must name a host, with no path after it.")
    return value


def database(data_dir: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "cccj.sqlite3",
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }
    if address := url("DATABASE_URL", "postgresql", "postgres", "sqlite"):
        config |= environ.Env.db_url_config(address)
    options: dict[str, Any] = {"connect_timeout": 5}
    if config["ENGINE"].endswith("sqlite3"):
        config["ENGINE"], options = "cccj.sqlite", SQLITE_OPTIONS
    return config | {"OPTIONS": options | config.get("OPTIONS", {})}


def mail() -> dict[str, Any]:
    address = url("EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp")
    return dict(environ.Env.email_url_config(address)) if address else {}
