"""`cccj serve`: the site on a production server."""

import ctypes
import gc
import os
import platform
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from cccj import chores, data_folder, environment, launching, network
from cccj.asgi import application
from cccj.phones import FOLLOW_SECONDS, Phones
from cccj.server import Server
from tournaments.core import disk
from tournaments.core.commands import CccjCommand
from tournaments.core.context import language_for
from tournaments.core.models import AccountLink, User
from tournaments.core.services import accounts

LOOPBACK = "127.0.0.1"
GRACE_SECONDS = 5
# A write gives up Python's lock at each query. At the usual 5 ms, pages would starve it.
SWITCH_SECONDS = 0.0005
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # Options of glibc's allocator.


class Command(CccjCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="0.0.0.0 lets phones in (default: the owner decides)")
        parser.add_argument("--port", type=int, help="0 takes any free port (default: 8000)")
        parser.add_argument("--demo", action="store_true", help="use sample data, kept apart")
        parser.add_argument(
            "--open",
            action="store_true",
            dest="opens",
            help="open the browser, at the site that is running already if there is one",
        )

    def handle(
        self,
        *args: Any,
        host: str | None,
        port: int | None,
        demo: bool,
        opens: bool,
        **options: Any,
    ) -> None:
        if opens:
            translation.activate(language_for(environment.text("CCCJ_LANGUAGE"), "") or "en")
        with ExitStack() as held:
            with launching.starting():
                serves = launching.claim_folder(held) or not opens
                phones = self.start(held, host, port, demo, opens) if serves else None
            if phones:
                self.serve(phones)
            else:
                self.open_running_site()

    def start(
        self, held: ExitStack, host: str | None, port: int | None, demo: bool, opens: bool
    ) -> Phones:
        own_host = LOOPBACK if host is None else host
        if opens and port is None:
            listener = launching.listen_at_usual_port(own_host)
        else:
            listener = network.listen(own_host, launching.USUAL_PORT if port is None else port)
        held.enter_context(listener)
        if disk.state().takes_writes:
            links = self.sign_in_links(demo)
        else:
            links = []
            self.note(_("The server's disk is full or read-only."))
        Phones.running = phones = Phones(listener, own_host if settings.IS_HOSTED else host)
        if not settings.IS_HOSTED:
            phones.follow()
        site = self.announce(own_host, phones)
        data_folder.note_address(settings.DATA_DIR, (host and phones.address) or site)
        for label, path in links:
            self.stdout.write(f"{label}: {site}{path}")
        self.stdout.flush()
        if opens:
            self.note(_("Keep this window open: closing it stops the site."))
            self.note(_("If you have forgotten the owner's password, press Enter in this window."))
            _in_background(webbrowser.open, site + (links[0][1] if links else reverse("core:mine")))
            label = _("Choose a new password here")  # The thread has no language.
            _in_background(partial(self.offer_new_password, label), site)
        else:
            self.note(_("Press Ctrl+C to stop."))
        connection.close()
        return phones

    def sign_in_links(self, demo: bool) -> list[tuple[str, str]]:
        if demo:
            from cccj.demo import open_demo

            return open_demo()
        if User.objects.filter(is_owner=True).exists():
            return []
        return [(_("Make the owner's account"), accounts.owner_link().get_absolute_url())]

    def announce(self, host: str, phones: Phones) -> str:
        """Print where the site is, and return the address for this computer's own browser."""
        is_everywhere = host in network.EVERY_INTERFACE
        site = settings.SITE_URL or network.url(LOOPBACK if is_everywhere else host, phones.port)
        self.stdout.write(_("cccj is running at %(address)s") % {"address": f"{site}/"})
        if phones.is_open and not phones.address:
            self.note(_("This computer is on no network. Join the Wi-Fi that the phones use."))
        elif phones.is_open and phones.address != site:
            self.stdout.write(
                _("Phones reach it at %(address)s") % {"address": f"{phones.address}/"}
            )
        return site

    def open_running_site(self) -> None:
        site, path = data_folder.last_address(settings.DATA_DIR), reverse("core:mine")
        if not User.objects.filter(is_owner=True).exists():
            path = _owner_link()
        self.stdout.write(_("cccj is running at %(address)s") % {"address": site + path})
        webbrowser.open(site + path)

    def offer_new_password(self, label: str, site: str) -> None:
        """Whoever has this window has the data folder too, so the link gives nothing away."""
        with suppress(OSError):  # There may be no keyboard.
            # Not `input`, whose lock would keep Python from exiting.
            while os.read(sys.stdin.fileno(), 1024):
                link = site + _owner_link()
                connection.close()
                self.stdout.write(f"{label}: {link}")
                self.stdout.flush()
                webbrowser.open(link)

    def serve(self, phones: Phones) -> None:
        # Streams may take half of the sockets, so that pages always get through.
        application.max_streams = network.allow_sockets(2 * application.max_streams) // 2
        _spare_memory()
        if not settings.REDIS_URL:
            chores.start_threads()
        if not settings.IS_HOSTED:
            chores.repeat(phones.follow, FOLLOW_SECONDS)
        sys.setswitchinterval(SWITCH_SECONDS)
        import_module(settings.ROOT_URLCONF)  # Now, rather than while the first visitor waits.
        _collect_garbage_seldom()
        config = uvicorn.Config(
            application,
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # Private links are addresses.
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        with suppress(KeyboardInterrupt):
            Server(config, phones, application.hub.close).run()


def _owner_link() -> str:
    """Not a new one if one is unused: that would end a link that is open in the browser."""
    link = AccountLink.usable().filter(makes_owner=True).first() or accounts.owner_link()
    return link.get_absolute_url()


def _in_background(work: Callable[[str], object], address: str) -> None:
    threading.Thread(target=work, args=[address], daemon=True).start()


def _collect_garbage_seldom() -> None:
    """A full collection stops everything, in a full hall for a fifth of a second."""
    gc.freeze()  # The loaded code is not gone through at all.
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 10 * old)


def _spare_memory() -> None:
    """One heap for all threads, and large blocks given back once freed."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, 128 * 1024)
