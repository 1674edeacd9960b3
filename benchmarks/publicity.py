"""An event's page with every picture that it can have, and a mail to a full hall.

python -m benchmarks.publicity [--players N] [--runs N] [--seconds S]
"""

from benchmarks.site import Figures, p95_ms, report  # isort: skip

import argparse
import asyncio
import re
from contextlib import closing
from functools import partial
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from benchmarks.hall import Hall, saves, share_of_bare, weigh_assets
from tests.knockout.samples import open_stage
from tests.people import FormReader
from tests.publicity.samples import dress
from tests.registration.samples import make_event
from tests.servers import Postbox, Site, environment
from tournaments.publicity.services import MAX_SPONSORS

PICTURE = re.compile(r'<img[^>]*\ssrc="([^"]+)"')
PHOTO = (2400, 1600)
TICKETS = 15


async def weigh_page(hall: Hall) -> float:
    """All that a first visit fetches, in kB as sent."""
    _, assets = await weigh_assets(hall)
    with closing(await hall.connect()) as phone:
        page = await phone.fetch(hall.page)
        pictures = [await phone.fetch(url) for url in PICTURE.findall(page.text)]
    if len(pictures) != 2 + MAX_SPONSORS:
        raise SystemExit("The page lacks pictures.")
    return assets + sum(len(answer.body) for answer in (page, *pictures)) / 1000


async def ticket_mails(hall: Hall, postbox: Postbox, slug: str) -> list[float]:
    """Seconds from registering for another event until the mail server has the confirmation."""
    taken = []
    make_event(slug)
    for number in range(TICKETS):
        address, seen, began = f"{slug}-{number}@example.com", len(postbox.letters), perf_counter()
        form = urlencode({"name": f"Guest {number}", "email": address})
        await hall.post(f"/events/{slug}/register/", form)
        while not any(letter["To"] == address for letter in postbox.letters[seen:]):
            await asyncio.sleep(0.005)
        taken.append(perf_counter() - began)
        await asyncio.sleep(0.2)
    return taken


async def write_to_everybody(hall: Hall) -> float:
    """Returns the seconds that the Send button took."""
    typed = {"group": "everybody", "subject": "Parking", "body": "In the yard. " * 100}
    shown = FormReader(await hall.post(f"{hall.page}mail/", urlencode(typed))).forms[0]
    del shown["csrfmiddlewaretoken"]  # The header has it.
    began = perf_counter()
    await hall.post(f"{hall.page}mail/", urlencode(shown | {"step": "send"}, doseq=True))
    return perf_counter() - began


async def mailing(hall: Hall, postbox: Postbox) -> Figures:
    hall.event.entries.update(email=Concat(Cast("number", CharField()), Value("@example.com")))
    open_stage(hall.event)
    hall.begin_play()
    slug, players = hall.event.slug, hall.event.entries.count()
    idle_saves, idle_tickets = await saves(hall), await ticket_mails(hall, postbox, f"{slug}-idle")
    began, pressed = perf_counter(), await write_to_everybody(hall)
    busy_saves, busy_tickets = await saves(hall), await ticket_mails(hall, postbox, f"{slug}-busy")
    if len(postbox.letters) == players + 2 * TICKETS:
        raise SystemExit("The mailing was over before the measuring was.")
    while len(postbox.letters) < players + 2 * TICKETS:
        await asyncio.sleep(0.1)
    if len({letter["To"] for letter in postbox.letters}) != len(postbox.letters):
        raise SystemExit("Somebody was written to twice.")
    return {
        "Pressing Send, ms": 1000 * pressed,
        "Until the last mail has gone, s": perf_counter() - began,
        "Saving a deal with no mailing, p95 ms": p95_ms(idle_saves),
        "Saving a deal during the mailing, p95 ms": p95_ms(busy_saves),
        "A ticket mail with no mailing, median ms": 1000 * median(idle_tickets),
        "A ticket mail during the mailing, median ms": 1000 * median(busy_tickets),
        "  the slowest, ms": 1000 * max(busy_tickets),
    }


async def measure(players: int, seconds: float, run: int) -> Figures:
    postbox = Postbox()
    postbox.start()
    try:
        email_url = f"smtp://127.0.0.1:{postbox.port}"
        with Site(environment(settings.DATA_DIR, EMAIL_URL=email_url)) as site:
            hall = Hall(f"dressed-{run}", players, site)
            share = partial(share_of_bare, hall, [hall.page], seconds, is_changing=False)
            plain = await share()
            dress(hall.event, MAX_SPONSORS, PHOTO)
            return {
                "The page with nothing added, % of bare": plain,
                "The dressed page, % of bare (25 or more)": await share(),
                "The dressed page with all its files, kB (under 250)": await weigh_page(hall),
                **await mailing(hall, postbox),
            }
    finally:
        postbox.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="for each rate of requests")
    options = parser.parse_args()
    report(partial(measure, options.players, options.seconds), options.runs)
