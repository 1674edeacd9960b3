"""`cccj reset_password`: the way back in when there is no mail, or no owner yet."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from cccj import data_folder
from tournaments.core.commands import CccjCommand
from tournaments.core.services import accounts

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


class Command(CccjCommand):
    help = "Print a one-time link that sets a new password, by default the owner's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="whose password; the owner's if left out")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        link = accounts.reset_link(accounts.named(username)) if username else accounts.owner_link()
        self.note(_("This link works once, within seven days."))
        site = settings.SITE_URL or data_folder.last_address(settings.DATA_DIR) or DEFAULT_ADDRESS
        self.stdout.write(f"{site}{link.get_absolute_url()}")
