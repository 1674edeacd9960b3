"""`cccj serve`: the site on a production server."""

import ctypes
import gc
import platform
import socket
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from cccj import chores, data_folder, network
from cccj.asgi import application
from tournaments.core import disk
from tournaments.core.commands import CccjCommand
from tournaments.core.models import User
from tournaments.core.services import accounts

GRACE_SECONDS = 5
# A write gives up Python's lock at each query. At the usual 5 ms, pages would starve it.
SWITCH_SECONDS = 0.0005
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # Options of glibc's allocator.


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        application.hub.close()  # A stream never ends by itself.
        await super().shutdown(sockets)


class Command(CccjCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones in")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--demo", action="store_true", help="use sample data, kept apart")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        with network.listen(host, port) as listener:
            if disk.state().takes_writes:
                links = self.sign_in_links(demo)
            else:
                links = []
                self.note(_("The server's disk is full or read-only."))
            site = self.announce(host, listener.getsockname()[1])
            data_folder.note_address(settings.DATA_DIR, settings.SITE_URL or site)
            for label, path in links:
                self.stdout.write(f"{label}: {site}{path}")
            self.stdout.flush()
            self.note(_("Press Ctrl+C to stop."))
            connection.close()
            self.serve(listener)

    def sign_in_links(self, demo: bool) -> list[tuple[str, str]]:
        if demo:
            from cccj.demo import open_demo

            return open_demo()
        if User.objects.filter(is_owner=True).exists():
            return []
        return [(_("Make the owner's account"), accounts.owner_link().get_absolute_url())]

    def announce(self, host: str, port: int) -> str:
        """Print where the site is, and return the address for this computer's own browser."""
        is_open = host in network.EVERY_INTERFACE
        site = settings.SITE_URL or network.url("127.0.0.1" if is_open else host, port)
        self.stdout.write(_("cccj is running at %(address)s") % {"address": f"{site}/"})
        if is_open and not settings.SITE_URL:
            self.invite_phones([network.url(each, port) for each in network.local_addresses()])
        return site

    def invite_phones(self, sites: list[str]) -> None:
        if not sites:
            self.note(_("This computer is on no network. Join the Wi-Fi, then start cccj again."))
            return
        # QR codes and links carry this, even when the organiser browses at localhost.
        settings.SITE_URL, *others = sites
        self.stdout.write(_("Phones reach it at %(address)s") % {"address": f"{sites[0]}/"})
        if others:
            message = _("If they cannot, set CCCJ_SITE_URL to one of these: %(addresses)s")
            self.note(message % {"addresses": ", ".join(others)})

    def serve(self, listener: socket.socket) -> None:
        # Streams may take half of the sockets, so that pages always get through.
        application.max_streams = network.allow_sockets(2 * application.max_streams) // 2
        _spare_memory()
        if not settings.REDIS_URL:
            chores.start_threads()
        sys.setswitchinterval(SWITCH_SECONDS)
        import_module(settings.ROOT_URLCONF)  # Now, rather than while the first visitor waits.
        gc.freeze()  # Going through all the loaded code would stop everything now and then.
        config = uvicorn.Config(
            application,
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # Private links are addresses.
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            backlog=network.BACKLOG,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        with suppress(KeyboardInterrupt):
            Server(config).run([listener])


def _spare_memory() -> None:
    """One heap for all threads, and large blocks given back once freed."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, 128 * 1024)
