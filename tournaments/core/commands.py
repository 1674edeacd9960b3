"""The base of every management command."""

from typing import Any, TypeVar, cast

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from .actions import Refusal
from .models import Competition

C = TypeVar("C", bound=Competition)


class CccjCommand(BaseCommand):
    """Turns a refusal into one line on standard error and a non-zero exit status."""

    # The console script creates, or backs up and migrates, the database for such a command.
    needs_database = True
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None

    def note(self, message: str) -> None:
        """Progress and messages go to standard error, without its alarming colour."""
        self.stderr.write(message, style_func=str)


def find(model: type[C], slug: str) -> C:
    if competition := model._default_manager.filter(slug=slug).first():
        return cast(C, competition)
    known = ", ".join(model._default_manager.order_by("slug").values_list("slug", flat=True))
    message = _("Nothing is called “%(slug)s” here. The choices are: %(known)s")
    raise Refusal("unknown-competition", message % {"slug": slug, "known": known or "–"})
