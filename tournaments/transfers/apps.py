from django.apps import AppConfig


class TransfersConfig(AppConfig):
    name = "tournaments.transfers"

    def ready(self) -> None:
        from tournaments.backups.restoring import restored

        from .services.sending import assume_downloaded

        restored.connect(assume_downloaded)
