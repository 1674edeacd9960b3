"""A real site whose database stops or is locked, and whose disk fills or becomes read-only."""

import errno
import gzip
import html
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from random import Random

import pytest

from tests.live.phones import Phone
from tests.printing.samples import pages_of
from tests.released.offers import RELEASES
from tests.servers import CCCJ, Site, environment, missing, postgres, wait_for
from tournaments.backups import archive
from tournaments.printing import pdf

pytestmark = pytest.mark.servers

SEAT_A_HALL = """
import json
from tests.knockout.samples import seated_event, table
from tests.people import account_client
event = seated_event(72, capacity=72)
state = table(event)
session = account_client().session.session_key
print(json.dumps([session, state.table.pk, list(state.players)]))
"""
CONTROL = "/events/cup/control/"


def cccj(env, *arguments):
    done = subprocess.run([*CCCJ, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_is_told_to_wait(answer):
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
    assert "Nothing of what you just sent was saved." in answer.text


class Hall:
    """An event that has begun, and its signed-in owner at the first table."""

    def __init__(self, env):
        self.env = env
        facts = cccj(env, "shell", "--verbosity", "0", "--command", SEAT_A_HALL)
        self.session, self.table_id, self.players = json.loads(facts)

    def phone(self, site):
        return Phone(site, {"sessionid": self.session})

    def send(self, phone, number):
        order = Random(number).sample(self.players, len(self.players))
        fields = {"number": number, "order": ",".join(map(str, order))}
        address = f"/events/cup/tables/{self.table_id}/deals/"
        return phone.submit(address, fields, {"X-Queue-Key": f"deal-{number}"})

    def count(self, phone):
        return phone.get("/api/v1/events/cup/stages/1/tables/1/deals").json()["count"]

    def check_that_it_waits(self, phone, number):
        check_is_told_to_wait(self.send(phone, number))

    def check_that_it_arrives_once(self, phone, number):
        wait_for(lambda: self.send(phone, number).status_code != 503)
        assert self.send(phone, number).json()["outcome"] == "saved"
        assert self.count(phone) == number
        assert phone.get("/healthz").status_code == 200


class SmallDisk:
    def __init__(self, path):
        self.path = path

    def remount(self, options):
        subprocess.run(["mount", "-o", f"remount,{options}", self.path], check=True)

    def fill(self):
        self.remount("size=16m")
        with (
            pytest.raises(OSError, check=lambda error: error.errno == errno.ENOSPC),
            (self.path / "filler").open("ab") as filler,
        ):
            filler.write(bytes(16 * 2**20))

    def mend(self):
        self.remount("rw,size=300m")


@pytest.fixture
def small_disk(tmp_path):
    """A file system in memory, which takes only what is written to it."""
    path = tmp_path / "disk"
    path.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("This user may not mount a file system")
    yield SmallDisk(path)
    subprocess.run(["umount", path], check=True)


@pytest.fixture
def hall(small_disk):
    """As on a laptop, the temporary folder is on the same disk."""
    return Hall(environment(small_disk.path / "data", TMPDIR=str(small_disk.path)))


def check_that_everything_can_be_read(hall, phone, elsewhere, deals):
    assert "disk is full or read-only" in html.unescape(phone.get(CONTROL).text)
    assert phone.get("/healthz").status_code == 503
    assert hall.count(phone) == deals
    pad = f"/events/cup/tables/{hall.table_id}/"
    for path in ("/events/cup/", pad, "/events/cup/entrants.xlsx", "/backups/"):
        assert phone.get(path).status_code == 200, path

    (elsewhere / "downloaded").write_bytes(phone.get("/backups/now").content)
    cccj(hall.env, "backup", elsewhere / "written")
    for name in ("downloaded", "written"):
        assert len(archive.read(elsewhere / name).tables["scoring.deal"].rows) == deals
    cccj(hall.env, "export_entrants", "cup", "--output", elsewhere / "entrants.csv")
    assert len((elsewhere / "entrants.csv").read_text("utf-8").splitlines()) == 1 + 72

    if not pdf.is_available():
        missing("Pango")
    paper = phone.get("/competitions/cup/papers/power-cut/")
    assert len(pages_of(paper)) > 10


def test_a_disk_fills_under_a_running_site(small_disk, hall, tmp_path):
    with Site(hall.env) as site, hall.phone(site) as phone:
        assert "disk is" not in phone.get(CONTROL).text
        small_disk.remount("size=100m")
        assert "disk is nearly full" in phone.get(CONTROL).text
        hall.check_that_it_arrives_once(phone, 1)
        small_disk.fill()
        # SQLite goes on for as long as the files that it has are large enough.
        # A retry may fit too, once it has emptied its log, so check the first refusal itself.
        answers = ((n, hall.send(phone, n)) for n in range(2, 200))
        number, refusal = next(each for each in answers if each[1].status_code != 200)
        check_is_told_to_wait(refusal)
        check_that_everything_can_be_read(hall, phone, tmp_path, deals=number - 1)
        small_disk.mend()
        hall.check_that_it_arrives_once(phone, number)
        assert "Traceback" not in site.output


@pytest.mark.parametrize("ending", ["stop", "kill"])
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_the_site_starts_on_a_bad_disk(small_disk, hall, tmp_path, fault, ending):
    """After a kill, the last deal is in SQLite's log alone."""
    with Site(hall.env) as site, hall.phone(site) as phone:
        hall.check_that_it_arrives_once(phone, 1)
        getattr(site, ending)()
        if fault == "full":
            (small_disk.path / "data" / "cccj.sqlite3-shm").unlink(missing_ok=True)
            small_disk.fill()
        else:
            small_disk.remount("ro")
        site.start()
        hall.check_that_it_waits(phone, 2)
        check_that_everything_can_be_read(hall, phone, tmp_path, deals=1)
        small_disk.mend()
        hall.check_that_it_arrives_once(phone, 2)
        assert "Traceback" not in site.output


def test_an_earlier_versions_data_is_backed_up_from_a_full_disk(small_disk, tmp_path):
    released = gzip.decompress((RELEASES / "1.0.0" / "sqlite.gz").read_bytes())
    file, env = small_disk.path / "cccj.sqlite3", environment(small_disk.path)
    file.write_bytes(released)
    small_disk.fill()
    upgrade = subprocess.run([*CCCJ, "migrate"], env=env, capture_output=True, text=True)
    assert "No space left on device. Make room" in upgrade.stderr
    cccj(env, "backup", tmp_path / "saved")
    assert archive.read(tmp_path / "saved").tables["knockout.deal"].rows
    assert file.read_bytes() == released


def test_another_program_holds_sqlites_lock(tmp_path):
    file = tmp_path / "cccj.sqlite3"
    hall = Hall(environment(tmp_path, DATABASE_URL=f"sqlite:///{file}?timeout=1"))
    with Site(hall.env) as site, hall.phone(site) as phone:
        with closing(sqlite3.connect(file, timeout=60)) as other:
            other.execute("BEGIN IMMEDIATE")
            hall.check_that_it_waits(phone, 1)
            assert phone.get(CONTROL).status_code == 200
        hall.check_that_it_arrives_once(phone, 1)


def test_postgresql_stops_and_comes_back(tmp_path):
    with postgres() as server:
        hall = Hall(environment(tmp_path, DATABASE_URL=server.url))
        with Site(hall.env) as site, hall.phone(site) as phone:
            hall.check_that_it_arrives_once(phone, 1)
            server.stop()
            hall.check_that_it_waits(phone, 2)
            for path in ("/", CONTROL, "/events/cup/", "/api/v1/events/cup", "/live/cup/"):
                assert phone.get(path).status_code == 503, path
            stream = phone.get("/live/cup/", headers={"Accept": "text/event-stream"})
            assert stream.status_code == phone.get("/healthz").status_code == 503
            server.start()
            hall.check_that_it_arrives_once(phone, 2)
            assert "Traceback" not in site.output
