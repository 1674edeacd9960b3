import gzip
import json
import os
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.knockout.samples import finish_stage, seated_event
from tests.people import account_client
from tests.seasons.samples import a_season
from tournaments.backups import archive, snapshots, tables
from tournaments.backups.snapshots import Occasion
from tournaments.core import outbox

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def test_the_daily_snapshot_is_taken_once_a_day():
    a_season()
    for hours in (0, 1, 23, 24, 30):
        with time_machine.travel(NOON + timedelta(hours=hours), tick=False):
            snapshots.take_daily_if_due()
    assert [each.taken_at for each in snapshots.stored()] == [NOON + timedelta(days=1), NOON]


def test_an_empty_site_takes_no_daily_snapshot():
    snapshots.take_daily_if_due()
    assert snapshots.stored() == []


def test_pruning_spares_the_newest_other_occasions_and_other_files(monkeypatch):
    monkeypatch.setattr(snapshots, "KEEP", 2)
    daily = snapshots.take(Occasion.DAILY)
    mine = snapshots.folder() / "before-the-final.cccj"
    mine.touch()
    stages = [snapshots.take(Occasion.STAGE) for _ in range(3)]
    assert set(snapshots.folder().iterdir()) == {daily.path, mine, stages[1].path, stages[2].path}


def test_a_clock_set_back_does_not_prune_the_snapshot_just_taken(monkeypatch):
    monkeypatch.setattr(snapshots, "KEEP", 1)
    snapshots.take(Occasion.STAGE)
    with time_machine.travel(datetime(2001, 1, 1, tzinfo=UTC)):
        assert snapshots.take(Occasion.STAGE).path.exists()


def test_the_end_of_a_stage_brings_one_snapshot():
    finish_stage(seated_event(8))
    outbox.run_due()
    assert [each.occasion for each in snapshots.stored()] == [Occasion.STAGE]


def test_the_owner_downloads_a_snapshot_or_the_present_state(tmp_path):
    owner = account_client()
    old = f"/backups/{snapshots.take(Occasion.DAILY).path.name}"
    a_season()
    assert f'href="{old}"' in owner.get("/backups/").text
    for url, competitions in {old: 0, "/backups/now": 1}.items():
        (tmp_path / "download").write_bytes(owner.get(url).content)
        backup = archive.read(tmp_path / "download")
        assert len(backup.tables["core.competition"].rows) == competitions


def test_only_snapshots_can_be_downloaded():
    snapshots.take(Occasion.DAILY)
    (snapshots.folder() / "notes.txt").touch()
    assert account_client().get("/backups/notes.txt").status_code == 404


def test_a_draft_that_a_kill_left_behind_goes_after_a_day():
    snapshots.folder().mkdir(parents=True)
    old, recent = (snapshots.folder() / name for name in (".old.part", ".recent.part"))
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    snapshots.take(Occasion.DAILY)
    assert (old.exists(), recent.exists()) == (False, True)


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_that_is_read_a_few_rows_at_a_time_has_them_all(monkeypatch):
    monkeypatch.setattr(tables, "ROWS_AT_A_TIME", 3)
    finish_stage(seated_event(8))
    text = gzip.decompress(snapshots.take(Occasion.STAGE).path.read_bytes()).decode()
    document = json.loads(text)
    assert json.dumps(document) == text
    held = {label: len(table["rows"]) for label, table in document["tables"].items()}
    assert (held["knockout.seat"], held["scoring.deal"], held["seasons.season"]) == (8, 2, 0)
