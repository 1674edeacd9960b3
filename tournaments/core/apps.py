"""The core app."""

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CoreConfig(AppConfig):
    name = "tournaments.core"

    def ready(self) -> None:
        autodiscover_modules("kind", "wording", "jobs")
