"""A full hall against one `cccj serve` on loopback, with a throwaway database.

python -m benchmarks.hall [--players 200 2000] [--seconds S]
"""

# ruff: noqa: E402  The models need Django set up first.

import argparse
import asyncio
import html
import json
import os
import platform
import re
import statistics
import sys
import zlib
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random
from time import perf_counter

import django

from benchmarks.wire import Connection

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.conf import settings
from django.core.management import call_command

from cccj.network import allow_sockets
from tests.knockout.samples import seated_event
from tests.people import ORGANISER, client_as
from tests.servers import Site, environment
from tournaments.knockout.services import clock
from tournaments.knockout.state import load_day
from tournaments.scoring.services import deals

STREAMS = 2000
PHONES = 300
RUSH_SECONDS = 10
DEALS_A_SECOND = 4  # A hall of 200 enters about one in five seconds.
CHANGES = 15
CONNECTIONS = 32
DEALS_PLAYED = 3
ASSET = re.compile(r'(?:href|src)="(/static/[^"]+\.(?:css|js)[^"]*)"')
VERSION = re.compile(r'data-version="([^"]+)"')


class Hall:
    """An event in the middle of its first stage, and a referee who enters more deals."""

    def __init__(self, players: int, site: Site) -> None:
        self.site, self.rng = site, Random(1)
        self.event = seated_event(players, f"hall-{players}", capacity=players)
        clock.start(self.event, ORGANISER, 1)
        self.page = self.event.get_absolute_url()
        self.personal_pages = [f"{self.page}players/{n}/" for n in range(1, players + 1)]
        self.seated = {t.table.pk: list(t.players) for t in load_day(self.event).stages[0].tables}
        self.tables, self.played = cycle(self.seated), dict.fromkeys(self.seated, 0)
        for _ in range(DEALS_PLAYED * len(self.seated)):
            deals.enter_deal(self.event, ORGANISER, *self.next_deal())
        self.session = client_as(self.event, "referee").cookies["sessionid"].value

    def next_deal(self) -> tuple[int, int, list[int]]:
        table = next(self.tables)
        self.played[table] += 1
        return (
            table,
            self.played[table],
            self.rng.sample(self.seated[table], len(self.seated[table])),
        )

    async def connect(self) -> Connection:
        return await Connection.open(self.site.port)

    async def save_deal(self) -> float:
        """Returns the seconds until the acknowledgement."""
        table, number, order = self.next_deal()
        headers = (
            f"Cookie: sessionid={self.session}; csrftoken={'a' * 32}\r\nX-CSRFToken: {'a' * 32}\r\n"
            f"X-Queue-Key: {table}-{number}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        )
        body = f"number={number}&order={','.join(map(str, order))}"
        began = perf_counter()
        with closing(await self.connect()) as phone:
            answer = await phone.fetch(f"{self.page}tables/{table}/deals/", headers, body)
        if json.loads(answer.text)["outcome"] != "saved":
            raise SystemExit(answer.text)
        return perf_counter() - began

    def version(self) -> str:
        self.event.refresh_from_db()
        return self.event.version

    async def listen(self, page: str, version: str) -> Connection:
        phone = await self.connect()
        address = f"/live/{self.event.slug}/?page={page}&version={version}"
        await phone.ask(address, "Accept: text/event-stream\r\n")
        await phone.chunk()
        return phone

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.site.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def p95_ms(seconds: Sequence[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]


def report(name: str, figure: str, target: str = "") -> None:
    print(f"  {name:<44}{figure:<42}{target}", flush=True)


async def first_page(hall: Hall) -> None:
    taken = []
    for _ in range(CHANGES):
        await hall.save_deal()
        with closing(await hall.connect()) as phone:
            began = perf_counter()
            answer = await phone.fetch(hall.page)
            taken.append(perf_counter() - began)
        if VERSION.findall(answer.text) != [hall.version()]:
            raise SystemExit("A page was stale.")
    median = 1000 * statistics.median(taken)
    report("First standings page after a change", f"median {median:.0f} ms", "under 60 ms")


async def weigh_assets(hall: Hall) -> list[str]:
    with closing(await hall.connect()) as phone:
        assets = [html.unescape(url) for url in ASSET.findall((await phone.fetch(hall.page)).text)]
        size = sum([len((await phone.fetch(url)).body) for url in assets])
    report("Script and style, gzipped", f"{size / 1000:.0f} kB", "under 50 kB")
    return assets


async def requests_a_second(port: int, paths: Sequence[str], seconds: float) -> float:
    turns, began = cycle(paths), perf_counter()

    async def visitor() -> int:
        with closing(await Connection.open(port)) as phone:
            count = 0
            while perf_counter() < began + seconds:
                await phone.fetch(next(turns))
                count += 1
            return count

    counts = await asyncio.gather(*(visitor() for _ in range(CONNECTIONS)))
    return sum(counts) / (perf_counter() - began)


async def against_bare(hall: Hall, bare: Site, seconds: float) -> None:
    async def keep_changing() -> None:
        while True:
            await asyncio.gather(hall.save_deal(), asyncio.sleep(1 / DEALS_A_SECOND))

    rows = [
        ("Standings page", [hall.page], False, "5% or more"),
        ("Personal page", hall.personal_pages[:1], False, "1% or more"),
        ("Different personal pages, as deals come in", hall.personal_pages[:PHONES], True, ""),
    ]
    for row, (name, paths, is_changing, target) in enumerate(rows):
        with closing(await hall.connect()) as phone:
            for path in paths:
                answer = await phone.fetch(path)
        (bare.folder / str(row)).write_bytes(answer.body)
        best = await requests_a_second(bare.port, [f"/{row}"], seconds)
        referee = asyncio.create_task(keep_changing() if is_changing else asyncio.sleep(0))
        ours = await requests_a_second(hall.site.port, paths, seconds)
        referee.cancel()
        report(name, f"{ours / best:.1%} of bare: {ours:,.0f} of {best:,.0f} a second", target)


async def delays(hall: Hall, pages: Sequence[str], changes: int) -> tuple[list[float], float]:
    """From sending a deal until each stream has the whole new page, and the server's memory."""

    async def next_page(phone: Connection) -> tuple[float, bytes]:
        while len(chunk := await phone.chunk()) < 100:  # The time of day.
            pass
        return perf_counter(), chunk

    version, taken = hall.version(), []
    with closing(await hall.connect()) as browser:
        for page in set(pages):
            await browser.fetch(page)
    phones = [await hall.listen(page, version) for page in pages]
    for _ in range(changes):
        arrivals = asyncio.gather(*map(next_page, phones))
        await asyncio.sleep(0.3)
        began = perf_counter()
        await hall.save_deal()
        moments, chunks = zip(*await arrivals, strict=True)
        taken += [moment - began for moment in moments]
        events = [zlib.decompressobj(-15).decompress(chunk) for chunk in set(chunks)]
        if {json.loads(event[6:])["version"] for event in events} != {hall.version()}:
            raise SystemExit("A stream was stale.")
    memory = hall.megabytes()
    for phone in phones:
        phone.close()
    return taken, memory


async def streams(hall: Hall) -> None:
    taken, memory = await delays(hall, [hall.page] * STREAMS, CHANGES)
    report(f"Result to {STREAMS:,} open streams", f"p95 {p95_ms(taken):.0f} ms", "under 500 ms")
    report(f"Memory with {STREAMS:,} streams", f"{memory:.0f} MB", "under 150 MB")
    pages = hall.personal_pages[:PHONES]
    taken, _ = await delays(hall, pages, 5)
    report(f"Result to {len(pages)} different personal pages", f"p95 {p95_ms(taken):.0f} ms")


async def rush(hall: Hall, assets: Sequence[str]) -> None:
    """Each phone loads the standings with all its files, then its own page, and stays on that."""

    async def phone(number: int) -> tuple[float, Connection]:
        await asyncio.sleep(RUSH_SECONDS * number / PHONES)
        mine, began = hall.personal_pages[number % len(hall.personal_pages)], perf_counter()
        with closing(await hall.connect()) as browser:
            for path in (hall.page, *assets):
                await browser.fetch(path)
            version = VERSION.findall((await browser.fetch(mine)).text)[0]
        return perf_counter() - began, await hall.listen(mine, version)

    async def referee(number: int) -> float:
        await asyncio.sleep(number / DEALS_A_SECOND)
        return await hall.save_deal()

    loads, saves = await asyncio.gather(
        asyncio.gather(*map(phone, range(PHONES))),
        asyncio.gather(*map(referee, range(RUSH_SECONDS * DEALS_A_SECOND))),
    )
    for _, stream in loads:
        stream.close()
    figure = f"p95 {p95_ms(saves):.0f} ms"
    report(f"Saving a deal while {PHONES} phones load pages", figure, "under 100 ms")
    report("Those phones' two pages", f"p95 {p95_ms([taken for taken, _ in loads]):.0f} ms")


async def measure(hall: Hall, bare: Site, seconds: float) -> None:
    await first_page(hall)
    assets = await weigh_assets(hall)
    await against_bare(hall, bare, seconds)
    await rush(hall, assets)
    await streams(hall)


def bare_server() -> Site:
    bare = Site(environment(settings.DATA_DIR))
    bare.command = [sys.executable, "-m", "uvicorn", "benchmarks.wire:bare", "--no-access-log"]
    bare.command += ["--port", str(bare.port), "--lifespan", "off", "--no-proxy-headers"]
    return bare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--seconds", type=float, default=3, help="for each rate of requests")
    options = parser.parse_args()
    allow_sockets(2 * STREAMS)
    call_command("migrate", verbosity=0)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores of {platform.machine()}")
    for players in options.players:
        print(f"{players:,} players")
        with Site(environment(settings.DATA_DIR)) as site, bare_server() as bare:
            run = measure(Hall(players, site), bare, options.seconds)
            asyncio.run(asyncio.wait_for(run, timeout=600))


if __name__ == "__main__":
    main()
