"""The live app."""

from django.apps import AppConfig
from django.conf import settings


class LiveConfig(AppConfig):
    name = "tournaments.live"

    def ready(self) -> None:
        if settings.REDIS_URL:
            from tournaments.core.actions import changed

            from .relay import publish

            changed.connect(publish)
