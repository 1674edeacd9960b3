"""`manage.py makemessages`, with this project's choices made already."""

from argparse import ArgumentParser
from contextlib import chdir
from typing import Any

from django.conf import settings
from django.core.management.commands import makemessages

NOT_SOURCE = ["benchmarks", "dist", "docs", "locale", "tests", "venv"]


class Command(makemessages.Command):
    help = "Bring the .po files up to date with all the source. For developers; needs gettext."
    # A guessed translation is more work to check than an empty one is to write.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.set_defaults(add_location="file", no_obsolete=True, no_wrap=True)

    def handle(self, *args: Any, **options: Any) -> None:
        translated = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        options["locale"] = options["locale"] or translated
        options["ignore_patterns"] = [*options["ignore_patterns"], *NOT_SOURCE]
        with chdir(settings.PROJECT_DIR.parent):
            super().handle(*args, **options)
