"""A hosted site: two web processes, a Celery worker and beat, on PostgreSQL and Redis."""

import asyncio
import subprocess
import threading
from contextlib import ExitStack
from io import BytesIO

import psycopg
import pytest
import redis
from django.core.management import call_command
from pypdf import PdfReader

from tests.knockout.samples import seated_event, table
from tests.live.phones import Phone
from tests.live.streams import listening
from tests.people import hire
from tests.registration.samples import make_event
from tests.servers import (
    CCCJ,
    CELERY,
    Postbox,
    Process,
    Redis,
    Site,
    environment,
    missing,
    postgres,
    wait_for,
)
from tournaments.live.relay import CHANNEL
from tournaments.printing import pdf

pytestmark = pytest.mark.servers

TABLES = 11  # One more than is printed at once.


class SlowPostbox(Postbox):
    """Keeps its first caller waiting for good, which holds that worker in mid-job."""

    def __init__(self):
        super().__init__()
        self.has_caller = threading.Event()

    async def handle_RCPT(self, *details):  # noqa: N802
        if not self.has_caller.is_set():
            self.has_caller.set()
            await asyncio.Event().wait()
        return await super().handle_RCPT(*details)


class Hosted:
    def __init__(self, running, folder):
        self.postbox = SlowPostbox()
        self.postbox.start()
        running.callback(self.postbox.stop)
        database = running.enter_context(postgres()).url
        self.redis = running.enter_context(Redis())
        self.env = environment(
            folder,
            DATABASE_URL=database,
            REDIS_URL=self.redis.url,
            EMAIL_URL=f"smtp://127.0.0.1:{self.postbox.port}",
        )
        call_command("backup", folder / "sample.zip")
        subprocess.run([*CCCJ, "restore", folder / "sample.zip"], env=self.env, check=True)
        self.sql = running.enter_context(psycopg.connect(database, autocommit=True)).execute
        self.worker = running.enter_context(self.celery("worker", "--concurrency", "2"))
        self.sites = [running.enter_context(Site(self.env)) for _ in range(2)]

    def celery(self, *arguments):
        return Process([*CELERY, *arguments], env=self.env)

    def job(self, task):
        query = "SELECT state, attempts FROM core_job WHERE task = %s ORDER BY id"
        return self.sql(query, [task]).fetchone()

    def subscribers(self):
        with redis.Redis.from_url(self.redis.url) as client:
            return client.pubsub_numsub(CHANNEL)[0][1]


@pytest.fixture
def running():
    with ExitStack() as stack:
        yield stack


def test_deals_pdfs_and_mail_outlive_a_dead_worker_and_redis(transactional_db, running, tmp_path):
    if not pdf.is_available():
        missing("Pango")
    event = seated_event(6 * TABLES)
    make_event("next")
    state, staff = table(event), hire(event, "referee")
    hosted = Hosted(running, tmp_path)
    one, other = hosted.sites
    referee, player = running.enter_context(Phone(one)), running.enter_context(Phone(other))
    referee.submit(staff.get_absolute_url())
    news = running.enter_context(listening(other, "cup", page="/events/cup/"))

    def deal_reaches_the_other_process(number):
        player.get("/events/cup/")
        assert referee.send_deal(state.table.pk, number, state.playing) == "saved"
        assert f"{number} deal" in player.get("/events/cup/").text
        assert any(f"{number} deal" in each["main"] for each in news)

    def deal_goes_through_redis(number):
        wait_for(lambda: hosted.subscribers() == 2)
        with redis.Redis.from_url(hosted.redis.url).pubsub() as ear:
            ear.subscribe(CHANNEL)
            assert ear.get_message(timeout=30)["type"] == "subscribe"
            deal_reaches_the_other_process(number)
            assert any(
                each["data"] == b"cup" for each in iter(lambda: ear.get_message(timeout=30), None)
            )

    deal_goes_through_redis(1)

    # There is no beat yet, so only a web process's message can have started these two jobs.
    player.submit("/events/next/register/", {"name": "Līga", "email": "liga@example.org"})
    assert hosted.postbox.has_caller.wait(90)
    pack = referee.get("/events/cup/papers/sheets/1/").headers["Location"]
    wait_for(lambda: hosted.job("make-pack") == ("waiting", 1))
    hosted.worker.kill()
    hosted.redis.kill()

    deal_reaches_the_other_process(2)
    player.submit("/events/next/register/", {"name": "Jānis", "email": "janis@example.org"})
    assert hosted.postbox.letters == []

    # As if the dead worker's leases had run out: on its jobs, and on the player it was writing to.
    hosted.sql("UPDATE core_job SET due_at = now() WHERE attempts > 0")
    hosted.sql("UPDATE registration_lastmail SET busy_until = now()")
    hosted.redis.start()
    hosted.worker.start()
    running.enter_context(hosted.celery("beat"))
    wait_for(lambda: hosted.job("make-pack") == ("done", 2) and len(hosted.postbox.letters) > 1)
    letters = sorted(letter["To"] for letter in hosted.postbox.letters)
    assert letters == ["janis@example.org", "liga@example.org"]
    wait_for(lambda: referee.get(f"{pack}?open").content.startswith(b"%PDF"))
    assert len(PdfReader(BytesIO(referee.get(f"{pack}?open").content)).pages) == TABLES
    deal_goes_through_redis(3)

    # PostgreSQL drops every connection, as it does when it restarts.
    player.get("/events/cup/players/1/")
    others = "pg_stat_activity WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
    hosted.sql(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
    assert referee.send_deal(state.table.pk, 4, state.playing) == "saved"
    assert [player.get("/events/cup/players/1/").status_code for _ in range(3)] == [200] * 3
    assert not any("Traceback" in site.output for site in hosted.sites)
