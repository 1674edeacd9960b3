"""The console script, run as a user runs it."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.servers import CCCJ, environment, free_port, postgres
from tournaments.backups import archive

pytestmark = pytest.mark.servers

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


def start(folder, *arguments, **settings):
    env = environment(folder, **settings)
    # A suite that a shell runs in the background ignores SIGINT, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return subprocess.Popen([*CCCJ, *map(str, arguments)], env=env, stdin=subprocess.PIPE, **PIPES)


def run(folder, *arguments, **settings):
    process = start(folder, *arguments, **settings)
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return output


def complaint(process):
    output, errors = process.communicate()
    assert process.returncode != 0
    assert (output, errors.count("\n")) == ("", 1), errors
    return errors


def query(folder, sql):
    with closing(sqlite3.connect(folder / "cccj.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module")
def first_use(tmp_path_factory):
    """A data folder that two commands made at the same moment."""
    folder = tmp_path_factory.mktemp("first") / "my data" / "cūkas"
    for process in [start(folder, "create_season", slug) for slug in ("one", "two")]:
        _, errors = process.communicate()
        assert process.returncode == 0, errors
    return folder


@pytest.fixture
def folder(first_use, tmp_path):
    return shutil.copytree(first_use, tmp_path / "data")


def test_two_first_commands_at_once_share_one_new_database(first_use):
    assert query(first_use, "SELECT slug FROM core_competition ORDER BY 1") == [("one",), ("two",)]


def test_a_database_that_is_behind_is_backed_up_and_migrated(folder):
    run(folder, "migrate", "spreadsheets", "zero")
    run(folder, "create_season", "three")
    (snapshot,) = folder.glob("backups/*-upgrade.cccj")
    backup = archive.read(snapshot)
    assert len(backup.tables["core.competition"].rows) == 2
    assert "spreadsheets" not in dict(backup.migrations)
    assert query(folder, "SELECT * FROM spreadsheets_upload") == []

    run(folder, "restore", snapshot, "--replace")
    assert query(folder, "SELECT count(*) FROM core_competition") == [(2,)]


def test_a_database_of_a_newer_version_is_left_alone(folder):
    query(folder, "INSERT INTO django_migrations VALUES (999, 'core', '9999_new', '2099-01-01')")
    assert "newer version" in complaint(start(folder, "create_season", "three"))


def test_the_demo_keeps_away_from_real_data(folder):
    shutil.copytree(folder, folder / "demo")
    real = f"sqlite:///{folder / 'cccj.sqlite3'}"
    run(folder, "create_season", "three", "--demo", DATABASE_URL=real)
    count = "SELECT count(*) FROM core_competition"
    assert (query(folder, count), query(folder / "demo", count)) == ([(2,)], [(3,)])


def test_a_broken_set_up_or_bad_input_gets_one_line(folder, tmp_path):
    (tmp_path / "cccj.sqlite3").write_text("These are my notes, and no database at all.")
    dead = f"postgres://cccj@127.0.0.1:{free_port()}/cccj"
    cases = {
        "no command “plna”": start(folder, "plna"),
        "CCCJ_DATA_DIR": start(tmp_path / "cccj.sqlite3" / "below", "create_season", "x"),
        "not a database": start(tmp_path, "create_season", "x"),
        "database cccj cannot be used": start(folder, "create_season", "x", DATABASE_URL=dead),
        "REDIS_URL": start(folder, "create_season", "x", REDIS_URL="nonsense"),
        "ģ.cccj: No such file": start(folder, "restore", "ģ.cccj", PYTHONIOENCODING="cp1252"),
    }
    for words, process in cases.items():
        assert words in complaint(process)


def test_planning_needs_no_data_folder(tmp_path):
    assert json.loads(run(tmp_path / "unused", "plan", 9, "--json"))["players"] == 9
    assert not (tmp_path / "unused").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither signal")
def test_a_closed_pipe_is_silent_and_an_interrupt_says_one_word(tmp_path):
    piped, stopped = (start(tmp_path, "plan", *range(2, 2001), "--json") for _ in range(2))
    piped.stdout.close()
    stopped.stdout.readline()
    stopped.send_signal(signal.SIGINT)
    assert (stopped.communicate()[1], stopped.returncode) == ("cccj: Stopped.\n", 130)
    assert (piped.communicate()[1], piped.returncode) == ("", 141)


def test_the_hosted_set_up_passes_the_deployment_checks(tmp_path):
    hosted = {"CCCJ_SITE_URL": "https://cards.example.org"}
    assert "no issues (0 silenced)" in run(tmp_path, "check", "--deploy", **hosted)


def test_data_moves_to_postgresql_and_back(folder, tmp_path):
    run(folder, "simulate", "cup", "--players", 9)
    there, back, file = tmp_path / "there", tmp_path / "back", tmp_path / "move.cccj"
    run(folder, "backup", file)
    before = archive.read(file).tables
    with postgres() as server:
        run(there, "restore", file, DATABASE_URL=server.url)
        run(there, "backup", file, DATABASE_URL=server.url)
        run(there, "create_season", "three", DATABASE_URL=server.url)
    after = archive.read(file).tables
    with_revisions = {"core.club", "core.competition"}
    assert {label for label in before if before[label] != after[label]} == with_revisions
    run(back, "restore", file)
    deals = "SELECT id, entered_at, sheet_id FROM scoring_deal"
    assert query(back, deals) == query(folder, deals) != []
