"""The knockout app."""

from django.apps import AppConfig


class KnockoutConfig(AppConfig):
    name = "tournaments.knockout"

    def ready(self) -> None:
        from tournaments.core.audit import erased
        from tournaments.registration.models import Entry

        from .services.erasure import erase_player

        erased.connect(erase_player, sender=Entry)
