"""The knockout app."""

from django.apps import AppConfig


class KnockoutConfig(AppConfig):
    name = "tournaments.knockout"

    def ready(self) -> None:
        from tournaments.core.audit import erased
        from tournaments.registration.models import Entry

        from .services.erasure import erase_from_records

        erased.connect(erase_from_records, sender=Entry)
