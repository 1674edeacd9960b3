"""A real `cccj serve` on loopback with a throwaway database, and figures from three runs."""

# ruff: noqa: E402  The models need Django set up first.

import asyncio
import gc
import json
import os
import platform
import re
import statistics
import zlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode

import django

from benchmarks.wire import Connection

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.conf import settings
from django.core.management import call_command

from cccj.network import allow_sockets
from tests.people import FormReader, client_as
from tests.servers import Site, environment
from tournaments.core.models import Competition

LONGEST_RUN_SECONDS = 900
LONGEST_WAIT_SECONDS = 60
LIVE_FACTS = re.compile(r'data-version="(\d+)" data-tables="([^"]*)"')

Figures = dict[str, float]


def server() -> Site:
    return Site(environment(settings.DATA_DIR))


class Visitors:
    """The staff and the public of one competition."""

    def __init__(self, competition: Competition, site: Site) -> None:
        self.competition, self.site = competition, site
        session = client_as(competition, "organiser").cookies["sessionid"].value
        token = "a" * 32
        self.signed_in = (
            f"Cookie: sessionid={session}; csrftoken={token}\r\nX-CSRFToken: {token}\r\n"
        )

    async def connect(self) -> Connection:
        return await Connection.open(self.site.port)

    async def get(self, path: str, headers: str = "") -> str:
        with closing(await self.connect()) as phone:
            return (await phone.fetch(path, headers)).text

    async def post(self, path: str, body: str = "ok=1", headers: str = "") -> str:
        headers += self.signed_in + "Content-Type: application/x-www-form-urlencoded\r\n"
        with closing(await self.connect()) as phone:
            return (await phone.fetch(path, headers, body)).text

    async def post_and_agree(self, path: str) -> None:
        """For an action that first shows its consequences."""
        fields = FormReader(await self.post(path)).forms[0]
        del fields["csrfmiddlewaretoken"]  # The header has it.
        await self.post(path, urlencode(fields, doseq=True))

    async def listen(self, page: str, text: str, *, is_public: bool = True) -> Connection:
        """Open a stream as the page's own script does."""
        version, tables = LIVE_FACTS.findall(text)[0]
        query = f"version={version}&tables={tables}" + (f"&page={page}" if is_public else "")
        phone = await self.connect()
        await phone.ask(f"/live/{self.competition.slug}/?{query}", "Accept: text/event-stream\r\n")
        await phone.chunk()
        return phone

    async def open_pages(self, pages: Sequence[str]) -> list[Connection]:
        with closing(await self.connect()) as browser:
            texts = {page: (await browser.fetch(page)).text for page in dict.fromkeys(pages)}
        return [await self.listen(page, texts[page]) for page in pages]

    async def delays(
        self, phones: Sequence[Connection], change: Callable[[], Awaitable[object]]
    ) -> list[float]:
        """From sending a change until each of these streams has all of its new page."""

        async def next_page(phone: Connection) -> tuple[float, bytes]:
            while len(chunk := await phone.chunk()) < 100:  # The time of day, or word to wait.
                pass
            return perf_counter(), chunk

        arrivals = asyncio.gather(*map(next_page, phones))
        await asyncio.sleep(0.3)
        began = perf_counter()
        await change()
        moments, chunks = zip(*await asyncio.wait_for(arrivals, LONGEST_WAIT_SECONDS), strict=True)
        self.check_fresh(*(news_in(chunk)["main"] for chunk in set(chunks)))
        return [moment - began for moment in moments]

    def check_fresh(self, *pages: str) -> None:
        self.competition.refresh_from_db(fields=["revision", "table_revisions"])
        if {LIVE_FACTS.findall(page)[0][0] for page in pages} != {self.competition.version}:
            raise SystemExit("A page was stale.")

    def megabytes(self, measure: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.site.process.pid}/status").read_text()
        return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


def news_in(chunk: bytes) -> dict[str, str]:
    return json.loads(zlib.decompressobj(-15).decompress(chunk)[len("data: ") :])


def p95_ms(seconds: Sequence[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]


def report(run: Callable[[int], Awaitable[Figures]], runs: int) -> None:
    """Print each figure's median, and its lowest and highest."""
    allow_sockets(10_000)
    call_command("migrate", verbosity=0)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores of {platform.machine()}")
    figures = defaultdict(list)
    gc.disable()  # Its pauses here would count as the server's.
    for number in range(runs):
        gc.collect()
        for name, figure in asyncio.run(asyncio.wait_for(run(number), LONGEST_RUN_SECONDS)).items():
            figures[name].append(figure)
    for name, taken in figures.items():
        print(f"{name:<66}{statistics.median(taken):>9.2f}  ({min(taken):.2f}–{max(taken):.2f})")
