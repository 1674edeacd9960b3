"""Reads the settings that come as addresses, and says what is wrong with a bad one."""

import os
import re
import ssl
import sys
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # Without IMMEDIATE, concurrent writers fail at once instead of waiting their turn.
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    # Each of a dozen threads has a cache of its own, and the system's holds the file anyway.
    # Without fullfsync, macOS leaves a commit in the drive's memory, where a dead battery loses it.
    "init_command": (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA cache_size=-256"
    ),
}
MACOS_CERTIFICATES = "/etc/ssl/cert.pem"


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def url(name: str, *schemes: str) -> str:
    """An address of one of these kinds, or "". An error never repeats it: it may hold secrets."""
    return _checked(name, text(name), *schemes)


def _checked(name: str, value: str, *schemes: str) -> str:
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
    """All before the last @ is the user and the password, even a / or a # among it."""
    address = re.sub(r"(?<=://).*(?=@)", lambda it: quote(it[0], safe=":%"), text("EMAIL_URL"))
    address = _checked("EMAIL_URL", address, "smtp+tls", "smtp+ssl", "smtp")
    return dict(environ.Env.email_url_config(address)) if address else {}


def broker_url(redis_url: str) -> str:
    """Celery spells a socket differently, and checks no certificate unless it is told to."""
    parts = urlsplit(redis_url)
    query = dict(parse_qsl(parts.query))
    if parts.scheme == "unix":
        query["virtual_host"] = query.pop("db", "0")
        return f"redis+socket://{parts.netloc}{parts.path}?{urlencode(query)}"
    if parts.scheme == "rediss" and query.setdefault("ssl_cert_reqs", "required") == "required":
        query.setdefault("ssl_check_hostname", "true")
        return parts._replace(query=urlencode(query)).geturl()
    return redis_url


def find_certificates() -> None:
    """python.org's Python for macOS comes with none, and so would trust no mail server."""
    if sys.platform == "darwin" and not ssl.get_default_verify_paths().cafile:
        os.environ.setdefault("SSL_CERT_FILE", MACOS_CERTIFICATES)
