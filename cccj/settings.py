"""Settings. Everything has a default that works on a laptop; docs/hosting.md lists the rest."""

import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from . import data_folder, environment

django_stubs_ext.monkeypatch()
environment.find_certificates()

PROJECT_DIR = Path(__file__).resolve().parent
# What a page tells the owner to type: a checkout has no `cccj` on its path.
PYTHON = "py -3" if sys.platform == "win32" else "python3"
COMMAND = f"{PYTHON} run.py" if (PROJECT_DIR.parent / "run.py").exists() else "cccj"
DATA_DIR: Path = data_folder.locate()
SITE_URL: str = environment.site_url()
REDIS_URL: str = environment.url("REDIS_URL", "redis", "rediss", "unix")
# Only these addresses may say, in X-Forwarded headers, who the visitor is.
TRUSTED_PROXIES: list[str] = environment.words("CCCJ_TRUSTED_PROXIES")

DEBUG = False
# Lazy, so that a command with no use for the data folder never touches it.
SECRET_KEY = environment.text("CCCJ_SECRET_KEY") or SimpleLazyObject(
    lambda: data_folder.secret_key(DATA_DIR)
)

# An https address marks a hosted site. A laptop answers plain HTTP, at whatever address it gets.
_host = urlsplit(SITE_URL).hostname or "localhost"
IS_HOSTED = SITE_URL.startswith("https:")
PHONES_USE_LOOPBACK = False  # Only the browsers of the tests do.
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if IS_HOSTED else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = IS_HOSTED
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if IS_HOSTED else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = IS_HOSTED
# Over plain HTTP, browsers only complain of this header.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if IS_HOSTED else None
SECURE_REFERRER_POLICY = "same-origin"  # A private link never reaches another site.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

# The cap on any request. It lets an oversized file reach its form, which names the real limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

INSTALLED_APPS = [
    "cccj",
    "tournaments.core",
    "tournaments.registration",
    "tournaments.publicity",
    "tournaments.records",
    "tournaments.scoring",
    "tournaments.knockout",
    "tournaments.seasons",
    "tournaments.clubs",
    "tournaments.live",
    "tournaments.printing",
    "tournaments.spreadsheets",
    "tournaments.api",
    "tournaments.backups",
    "tournaments.transfers",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tables2",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "cccj.middleware.content_security_policy",
    "cccj.middleware.CompressTextMiddleware",
    "cccj.assets.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tournaments.core.middleware.forget_time_zone",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "cccj.urls"

TEMPLATES = [
    {
        "BACKEND": "cccj.templating.Templates",
        "NAME": "django",
        # A wheel carries the templates inside the package; a checkout keeps them beside it.
        "DIRS": [PROJECT_DIR / "templates", PROJECT_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.core.context.page_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournaments.core.components",
            ],
        },
    }
]
FORM_RENDERER = "tournaments.core.forms.Renderer"
DJANGO_TABLES2_TEMPLATE = "components/table.html"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# It holds only the counts of the rate limits. Pages are kept in `core.cache`.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}

_mail = environment.mail()
EMAIL_BACKEND = "tournaments.core.mail_server.Backend"
EMAIL_HOST: str = _mail.get("EMAIL_HOST") or ""  # If empty, the owner may set up a mail server.
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail.get("EMAIL_PORT") or (587 if EMAIL_USE_TLS else 465 if EMAIL_USE_SSL else 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_TIMEOUT = 15
FIXED_SENDER: str = environment.text("CCCJ_FROM_EMAIL")
# A laptop has no domain to send from, and a mailbox's server takes only that mailbox's address.
_sends_as_user = "@" in EMAIL_HOST_USER and not IS_HOSTED
DEFAULT_FROM_EMAIL = FIXED_SENDER or (EMAIL_HOST_USER if _sends_as_user else f"cccj@{_host}")

AUTH_USER_MODEL = "core.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
LOGIN_URL = "core:sign-in"
LOGIN_REDIRECT_URL = "core:mine"
LOGOUT_REDIRECT_URL = "core:home"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # A club's scorer signs in once a season.

# A whole hall shares one address, so wrong guesses lock out only that name at that address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "core/locked_out.html"

LANGUAGE_CODE = "en"
LANGUAGES = [("lv", "Latviešu"), ("ca", "Català"), ("en", "English")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LOCALE_PATHS = [PROJECT_DIR / "locale"]
FORMAT_MODULE_PATH = "cccj.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves each app's files in place, with no collectstatic step.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "cccj.assets.FingerprintedStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "cccj.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"trouble": {"()": "cccj.logs.TroubleFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "filters": ["trouble"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        "cccj": {"level": "WARNING"},
        "tournaments": {"level": "WARNING"},
        "django": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # Scanners, all day long.
    },
}
