"""Whether phones are let in to the running site, and at which of this computer's addresses."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core import addresses
from tournaments.core.actions import Refusal, touch
from tournaments.core.files import write_private
from tournaments.core.models import Club

from . import network

FOLLOW_SECONDS = 3


@dataclass(frozen=True)
class Choice:
    """What the owner last chose. It is this computer's, and so in no backup."""

    is_open: bool = False
    host: str = ""
    port: int = 0

    @staticmethod
    def path() -> Path:
        return Path(settings.DATA_DIR, "phones.json")

    @classmethod
    def stored(cls) -> "Choice":
        try:
            return cls(**json.loads(cls.path().read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            return cls()

    def store(self) -> None:
        write_private(self.path(), json.dumps(asdict(self)).encode())


class Phones:
    """With `fixed_host`, the server listens there alone. Else the owner's choice adds to that."""

    running: "Phones | None" = None  # Set by `serve`.

    def __init__(self, listener: socket.socket, fixed_host: str | None = None) -> None:
        self.port: int = listener.getsockname()[1]
        self.fixed_host = fixed_host
        self.listeners = frozenset({listener})  # The server closes those that leave this set.
        self.hosts: list[str] = []  # Where phones can reach it, the likeliest first.
        self.host = ""  # The one of them that links carry.
        self.problem = ""
        self._own = listener
        self._added: dict[str, socket.socket] = {}
        self._visits: dict[str, datetime] = {}
        self._choice = Choice.stored()
        self._lock = threading.RLock()

    @property
    def is_open(self) -> bool:
        if self.fixed_host is None:
            return self._choice.is_open
        return self._is_everywhere or not addresses.is_loopback(self.fixed_host)

    @property
    def address(self) -> str:
        return settings.SITE_URL or (self.host and network.url(self.host, self.port))

    @property
    def own_address(self) -> str:
        return network.url(*self._own.getsockname()[:2])

    @property
    def former_address(self) -> str:
        """The one that the owner chose, if the site cannot be there now."""
        chosen = self._choice.host and network.url(self._choice.host, self._choice.port)
        has_moved = self.host and not settings.SITE_URL and chosen != self.address
        return chosen if has_moved else ""

    @property
    def last_visit(self) -> datetime | None:
        hosts = self.hosts if settings.SITE_URL else [self.host]
        return max(filter(None, map(self._visits.get, hosts)), default=None)

    @property
    def _is_everywhere(self) -> bool:
        return self.fixed_host in network.EVERY_INTERFACE

    def note_visit(self, host: str, peer: str) -> None:
        """This computer's own browser comes from the very address that it asks for."""
        if peer != host:
            self._visits[host.removeprefix("::ffff:")] = timezone.now()

    def let_in(self, host: str = "") -> None:
        """With a host, links carry that one from now on."""
        with self._lock:
            if host and host not in network.local_addresses():
                raise Refusal("address-gone", _("This computer no longer has that address."))
            self._choose(is_open=self._choice.is_open or self.fixed_host is None)
            if host := host or ("" if self._choice.host else self.host):
                self._choose(host=host, port=self.port)

    def shut_out(self) -> None:
        with self._lock:
            self._choose(is_open=False)
            self._visits.clear()

    def follow(self) -> None:
        """Catch up with this computer's addresses, which change when it joins another Wi-Fi."""
        with self._lock:
            if self.fixed_host is None:
                self._listen_at(network.local_addresses() if self.is_open else [])
            elif self._is_everywhere:
                self.hosts = network.local_addresses()
            else:  # A browser can only be at that one address, so links follow the browser.
                self.host = self.fixed_host if self.is_open else ""
                self.hosts = [self.host] if self.host else []
                return
            chosen = self._choice.host
            self.host = chosen if chosen in self.hosts else next(iter(self.hosts), "")
            if not settings.SITE_URL and addresses.set_on_network(self.address):
                _renew_pages()

    def _choose(self, **changes: object) -> None:
        choice = replace(self._choice, **changes)  # type: ignore[arg-type]
        choice.store()
        self._choice = choice
        self.follow()

    def _listen_at(self, hosts: list[str]) -> None:
        added, problem = {}, ""
        for host in hosts:
            try:
                added[host] = self._added.get(host) or network.listen(host, self.port)
            except Refusal as refusal:
                problem = refusal.message
        self._added, self.hosts, self.problem = added, list(added), problem
        self.listeners = frozenset({self._own, *added.values()})


def _renew_pages() -> None:
    """Pages that are cached, or open on the projector, show the old address."""
    with suppress(DatabaseError), transaction.atomic():  # The site also runs on a full disk.
        for club in Club.objects.order_by("pk"):
            touch(club)
