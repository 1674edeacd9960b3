"""A command is killed without warning in a migration or a restore, and the next one works."""

import gzip
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.released.offers import RELEASES
from tests.servers import CCCJ, environment, postgres
from tournaments.backups import archive

pytestmark = [
    pytest.mark.servers,
    pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="Windows has no such signal"),
]

RELEASE = RELEASES / "1.0.0"
# `cccj`, killed just before the nth statement that contains some text.
DOOMED = """
import os, signal, sys
from django.db.backends.signals import connection_created
from cccj.cli import main

text, left = sys.argv.pop(1), int(sys.argv.pop(1))

def count(execute, sql, params, *others):
    global left
    left -= text in f"{sql} {params}"
    if not left:
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, params, *others)

def watch(connection, **_):
    if connection.alias == "default" and count not in connection.execute_wrappers:
        connection.execute_wrappers.append(count)

connection_created.connect(watch)
main()
"""
RECORDING = 'INSERT INTO "django_migrations"'
PERMISSIONS = 'FROM "auth_permission"'  # Read after the last migration.


@pytest.fixture(scope="module")
def server():
    with postgres() as running:
        yield running


class Install:
    """A data folder and its database."""

    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        self.env = environment(folder, DATABASE_URL=url)

    def run(self, *arguments):
        done = subprocess.run([*CCCJ, *arguments], env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def kill(self, text, nth, *arguments):
        command = [sys.executable, "-c", DOOMED, text, str(nth), *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        assert done.returncode == -signal.SIGKILL, done.stderr

    def query(self, sql):
        file = self.folder / "cccj.sqlite3"
        database = psycopg.connect(self.url) if self.url else sqlite3.connect(file)
        with closing(database), database:
            rows = database.execute(sql)
            return rows.description and rows.fetchall()

    def load_release(self):
        data = gzip.decompress(
            (RELEASE / f"{'postgresql' if self.url else 'sqlite'}.gz").read_bytes()
        )
        if self.url:
            with psycopg.connect(self.url) as database:
                database.execute(data)
        else:
            (self.folder / "cccj.sqlite3").write_bytes(data)

    def contents(self):
        self.run("backup", self.folder / "now.cccj")
        return archive.read(self.folder / "now.cccj")._replace(made_at=None)


@pytest.fixture(params=["sqlite", "postgresql"])
def install(request, tmp_path):
    is_sqlite = request.param == "sqlite"
    url = "" if is_sqlite else request.getfixturevalue("server").create_database(tmp_path.name)
    return Install(tmp_path, url)


def test_a_first_start_that_is_killed_begins_again(install):
    for text, nth in [(RECORDING, 1), ("CREATE INDEX", 20), (PERMISSIONS, 1)]:
        install.kill(text, nth, "create_season", "club")
    install.run("create_season", "club")
    assert install.query("SELECT slug FROM core_competition") == [("club",)]


def test_an_upgrade_that_is_killed_leaves_the_released_data_as_it_was(install):
    install.load_release()
    before = install.contents()
    assert all(name.startswith("0001") for _, name in before.migrations)
    for text, nth in [(RECORDING, 3), ('INSERT INTO "scoring_deal"', 1), (PERMISSIONS, 1)]:
        install.kill(text, nth, "migrate")
    assert install.contents() == before

    install.run("migrate")
    install.run("migrate", "--check")
    old_deals = [before.tables[label].rows for label in ("knockout.deal", "seasons.deal")]
    assert len(install.contents().tables["scoring.deal"].rows) >= sum(map(len, old_deals)) > 0


def test_a_restore_that_is_killed_changes_nothing_and_new_rows_still_fit(install):
    install.run("create_season", "first")
    small = install.folder / "small.cccj"
    install.run("backup", small)
    install.run("simulate", "cup", "--players", "5")
    before = install.contents()
    install.kill('INSERT INTO "core_competition"', 1, "restore", small, "--replace")
    if install.url:  # Sequences are outside the transaction.
        install.kill("setval", 12, "restore", small, "--replace")
    assert install.contents() == before
    install.run("create_season", "third")
