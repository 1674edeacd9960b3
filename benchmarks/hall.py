"""A full hall, from the first draw to the second.

python -m benchmarks.hall [--players N] [--runs N] [--seconds S]
"""

from benchmarks.site import Figures, Visitors, news_in, p95_ms, report, server  # isort: skip

import argparse
import asyncio
import html
import json
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.wire import Connection
from tests.people import ORGANISER
from tests.registration.samples import add_players, make_event
from tests.servers import Site
from tournaments.knockout.rehearsal import Rehearsal, made_up_names
from tournaments.knockout.services import clock, stages
from tournaments.knockout.state import load_day, load_table
from tournaments.scoring.services import deals

STREAMS = 2000
PHONES = 300
RUSH_SECONDS = 10
DEALS_A_SECOND = 4  # A hall of 200 enters about one in five seconds.
CHANGES = 15
PUBLISHINGS = 3
CONNECTIONS = 32
DEALS_PLAYED = 3
ASSET = re.compile(r'<(?:link|script)[^>]* (?:href|src)="(/static/[^"]+\.(?:css|js)[^"]*)"')


class Hall(Visitors):
    def __init__(self, slug: str, players: int, site: Site) -> None:
        self.event, self.rng = make_event(slug, capacity=players), Random(1)
        add_players(self.event, made_up_names(players, self.rng))
        super().__init__(self.event, site)
        self.page = self.event.get_absolute_url()
        self.personal_pages = [f"{self.page}players/{n}/" for n in range(1, players + 1)]

    def begin_play(self) -> None:
        clock.start(self.event, ORGANISER, 1)
        self.seated = {t.pk: list(t.players) for t in load_day(self.event).stages[0].tables}
        self.tables, self.played = cycle(self.seated), dict.fromkeys(self.seated, 0)
        for _ in range(DEALS_PLAYED * len(self.seated)):
            deals.enter_deal(self.event, ORGANISER, *self.next_deal())

    def next_deal(self, table: int | None = None) -> tuple[int, int, list[int]]:
        table = table or next(self.tables)
        self.played[table] += 1
        players = self.seated[table]
        return table, self.played[table], self.rng.sample(players, len(players))

    async def save_deal(self, table: int | None = None) -> float:
        """Returns the seconds until the acknowledgement."""
        table, number, order = self.next_deal(table)
        body, began = f"number={number}&order={','.join(map(str, order))}", perf_counter()
        answer = await self.post(self.pad(table), body, f"X-Queue-Key: {table}-{number}\r\n")
        if json.loads(answer)["outcome"] != "saved":
            raise SystemExit(answer)
        return perf_counter() - began

    def pad(self, table: int) -> str:
        return f"{self.page}tables/{table}/"


def close(phones: Sequence[Connection]) -> None:
    for phone in phones:
        phone.close()


async def publishing(hall: Hall) -> tuple[float, float]:
    """Every player has their own page open. Returns a middling p95, and the memory."""
    draft = stages.draw(hall.event, ORGANISER, seed="seed")
    phones = await hall.open_pages(hall.personal_pages)
    control, taken = f"{hall.page}control/", []
    for turn in range(PUBLISHINGS):
        if turn:
            await hall.delays(
                phones, partial(hall.post_and_agree, f"{control}stages/{draft.number}/take-back/")
            )
        await hall.get(f"{control}seating/", hall.signed_in)
        publish = partial(hall.post, f"{control}draft/{draft.pk}/publish/")
        taken.append(p95_ms(await hall.delays(phones, publish)))
    memory = hall.megabytes()
    close(phones)
    return median(taken), memory


async def one_result(hall: Hall) -> tuple[float, float]:
    """The p95 of a middling change, so that one slow change cannot flatter the ratios."""
    phones = await hall.open_pages([hall.page] * STREAMS)
    taken = [p95_ms(await hall.delays(phones, hall.save_deal)) for _ in range(CHANGES)]
    memory = hall.megabytes()
    close(phones)
    return median(taken), memory


async def confirming(hall: Hall) -> float:
    """With every player's page open, until those of the table have it."""
    phones, taken = await hall.open_pages(hall.personal_pages), []
    states = (load_table(hall.event, table) for table in list(hall.seated)[:-1])
    for state in [state for state in states if state.is_decided][:CHANGES]:
        body = f"deals={len(state.deals)}&through={','.join(map(str, state.ranking.through))}"
        theirs = [phones[entry.number - 1] for entry in state.players.values()]
        taken += await hall.delays(
            theirs, partial(hall.post, f"{hall.pad(state.pk)}confirm/", body)
        )
    close(phones)
    return p95_ms(taken)


async def deal_to_pad(hall: Hall, pads: int) -> float:
    """From saving a deal until another pad at its table has fetched itself anew. The median."""
    tables, is_fetched, taken = list(hall.seated)[:pads], asyncio.Queue[tuple[int, str]](), []

    async def follow(table: int, stream: Connection) -> None:
        with closing(stream):
            while True:
                if "version" in news_in(await stream.chunk()):
                    is_fetched.put_nowait((table, await hall.get(hall.pad(table), hall.signed_in)))

    following = []
    for table in tables:
        stream = await hall.listen(
            "", await hall.get(hall.pad(table), hall.signed_in), is_public=False
        )
        following.append(asyncio.create_task(follow(table, stream)))
    for table in (tables * CHANGES)[:CHANGES]:
        await asyncio.sleep(0.1)
        began = perf_counter()
        await hall.save_deal(table)
        while (fetched := await is_fetched.get())[0] != table:
            pass
        taken.append(perf_counter() - began)
        hall.check_fresh(fetched[1])
    for task in following:
        task.cancel()
    return 1000 * median(taken)


async def first_page(hall: Hall) -> float:
    taken = []
    for _ in range(CHANGES):
        await hall.save_deal()
        began = perf_counter()
        page = await hall.get(hall.page)
        taken.append(perf_counter() - began)
        hall.check_fresh(page)
    return 1000 * median(taken)


async def weigh_assets(hall: Hall) -> tuple[list[str], float]:
    assets = [html.unescape(url) for url in ASSET.findall(await hall.get(hall.page))]
    with closing(await hall.connect()) as phone:
        return assets, sum([len((await phone.fetch(url)).body) for url in assets]) / 1000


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


async def share_of_bare(
    hall: Hall, paths: Sequence[str], seconds: float, *, is_changing: bool
) -> float:
    """Against an ASGI function that sends the same bytes, in per cent."""
    is_over = not is_changing

    async def keep_changing() -> None:
        while not is_over:
            await asyncio.gather(hall.save_deal(), asyncio.sleep(1 / DEALS_A_SECOND))

    with closing(await hall.connect()) as phone:
        for path in paths:
            answer = await phone.fetch(path)
    bare = server()
    bare.command = [sys.executable, "-m", "uvicorn", "benchmarks.wire:bare", "--no-access-log"]
    bare.command += ["--port", str(bare.port), "--lifespan", "off", "--no-proxy-headers"]
    with bare:
        (bare.folder / "page").write_bytes(answer.body)
        best = await requests_a_second(bare.port, ["/page"], seconds)
    referee = asyncio.create_task(keep_changing())
    ours = await requests_a_second(hall.site.port, paths, seconds)
    is_over = True
    await referee
    return 100 * ours / best


async def saves(hall: Hall) -> list[float]:
    async def referee(number: int) -> float:
        await asyncio.sleep(number / DEALS_A_SECOND)
        return await hall.save_deal()

    return await asyncio.gather(*map(referee, range(RUSH_SECONDS * DEALS_A_SECOND)))


async def rush(hall: Hall, assets: Sequence[str]) -> float:
    """Each phone loads the standings with all its files, then its own page, and stays on that."""

    async def phone(number: int) -> Connection:
        await asyncio.sleep(RUSH_SECONDS * number / PHONES)
        mine = hall.personal_pages[-1 - number % len(hall.personal_pages)]
        with closing(await hall.connect()) as browser:
            for path in (hall.page, *assets):
                await browser.fetch(path)
            return await hall.listen(mine, (await browser.fetch(mine)).text)

    phones, taken = await asyncio.gather(asyncio.gather(*map(phone, range(PHONES))), saves(hall))
    close(phones)
    return p95_ms(taken)


async def measure(players: int, seconds: float, run: int) -> Figures:
    with server() as site:
        hall = Hall(f"hall-{run}", players, site)
        first, first_memory = await publishing(hall)
        hall.begin_play()
        after_a_deal = await first_page(hall)
        assets, kilobytes = await weigh_assets(hall)
        standings = await share_of_bare(hall, [hall.page], seconds, is_changing=False)
        own = await share_of_bare(hall, hall.personal_pages[:PHONES], seconds, is_changing=True)
        idle, busy = 1000 * median(await saves(hall)), await rush(hall, assets)
        few, all_pads = await deal_to_pad(hall, 6), await deal_to_pad(hall, len(hall.seated))
        result, result_memory = await one_result(hall)
        confirmed = await confirming(hall)
        for state in load_day(hall.event).open_tables:
            Rehearsal(hall.event, hall.rng).play_table(state.pk)
        second, second_memory = await publishing(hall)
    return {
        "One result to 2,000 streams of one page, p95 ms": result,
        "Publishing stage 1 to every player's page, p95 ms": first,
        "  ÷ one result (8 at most)": first / result,
        "Publishing stage 2 to every player's page, p95 ms": second,
        "  ÷ one result (8 at most) ": second / result,
        "Confirming a table with every player's page open, p95 ms": confirmed,
        "  ÷ one result (2 at most)": confirmed / result,
        "Memory after any of these, MB (under 150)": max(
            first_memory, second_memory, result_memory
        ),
        "A deal to its table's pad with every pad open, median ms": all_pads,
        "  ÷ with 6 open (2 at most)": all_pads / few,
        "Saving a deal while 300 phones arrive, p95 ms": busy,
        "  ÷ an idle save's median (5 at most)": busy / idle,
        "Different personal pages as deals come in, % of bare (10 or more)": own,
        "Standings, % of bare (25 or more)": standings,
        "First standings page after a deal, median ms": after_a_deal,
        "Script and style of a public page, kB gzipped (20 at most)": kilobytes,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="for each rate of requests")
    options = parser.parse_args()
    report(partial(measure, options.players, options.seconds), options.runs)
