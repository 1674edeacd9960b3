"""Settings. Everything has a default that works on a laptop; the environment overrides it."""

import secrets
from pathlib import Path

import django_stubs_ext
import environ
from platformdirs import user_data_path

django_stubs_ext.monkeypatch()
env = environ.Env()

PROJECT_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(env.str("CCCJ_DATA_DIR", default="") or user_data_path("cccj", appauthor=False))
DATA_DIR.mkdir(parents=True, exist_ok=True)


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


SECRET_KEY = env.str("CCCJ_SECRET_KEY", default="") or _stored_secret_key()
DEBUG = False
ALLOWED_HOSTS = ["*"]
SITE_URL: str = env.str("CCCJ_SITE_URL", default="").rstrip("/")
REDIS_URL: str = env.str("REDIS_URL", default="")

INSTALLED_APPS = [
    "cccj",
    "tournaments.core",
    "tournaments.registration",
    "tournaments.records",
    "tournaments.knockout",
    "tournaments.seasons",
    "tournaments.live",
    "tournaments.printing",
    "tournaments.spreadsheets",
    "tournaments.api",
    "tournaments.backups",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tables2",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tournaments.core.middleware.forget_time_zone",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "cccj.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout keeps them beside it.
        "DIRS": [PROJECT_DIR / "templates", PROJECT_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.core.pages.page_context",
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

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "cccj.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, concurrent writers fail at once instead of waiting their turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}

AUTH_USER_MODEL = "core.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "core:sign-in"
LOGIN_REDIRECT_URL = "core:mine"
LOGOUT_REDIRECT_URL = "core:home"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # A club's scorer signs in once a season.

LANGUAGE_CODE = "en"
LANGUAGES = [("lv", "Latviešu"), ("ca", "Català"), ("en", "English")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LOCALE_PATHS = [PROJECT_DIR / "locale"]
FORMAT_MODULE_PATH = "cccj.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves each app's files in place, with no collectstatic step.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
