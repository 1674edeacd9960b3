"""The site as an ASGI application."""

import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cccj.settings")
django = get_wsgi_application()

from tournaments.live.front import Front  # noqa: E402  Models need Django set up.

if settings.REDIS_URL:
    import_module("cccj.celery")  # It passes new jobs on to the workers.

application = Front(django)
