"""The base of every management command."""

from argparse import ArgumentParser
from typing import Any, TypeVar, cast

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from .actions import Refusal
from .models import Club, Scope

C = TypeVar("C", bound=Scope)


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


def add_club_option(parser: ArgumentParser) -> None:
    parser.add_argument("--club", metavar="SLUG", help="its club (default: a club of its own)")


def find_club(slug: str | None) -> Club | None:
    club = find(Club, slug) if slug is not None else None
    return club and (club.joined_to or club)
