import io
import json

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from tests.knockout.samples import finished_event
from tests.registration.samples import make_event
from tests.seasons.samples import a_played_season, a_season
from tests.spreadsheets.files import SAMPLES, points, workbook
from tournaments.core.services.clubs import create_club
from tournaments.seasons.models import Season

pytestmark = pytest.mark.django_db


def cccj(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_an_imported_list_is_exported_as_json():
    make_event()
    cccj("import_entrants", "cup", SAMPLES / "entrants-excel-lv.csv")
    third = json.loads(cccj("export_entrants", "cup", "--format", "json"))[2]
    assert third["paid"] is False
    expected = ["Ģirts Ozoliņš", "", "+371 20000003", "Pastnieka māja"]
    assert [third[key] for key in ("name", "email", "phone", "desk")] == expected


def test_a_dry_run_lists_the_games_and_adds_none():
    season = a_season()
    lines = cccj("import_results", "club", SAMPLES / "results-2004.csv", "--dry-run").splitlines()
    assert lines[0] == "+\t24/07/2004\t1\tCors\t1. Carla, 2. Anna, 3. Biel, 4. Dídac"
    assert lines[-1] == "New: 8. Already here: 0."
    assert not season.timbes.exists()


def test_options_settle_doubtful_dates_and_a_list_too_long(tmp_path):
    event, path = make_event(capacity=1), tmp_path / "list.csv"
    path.write_text("name,date\nAnna,01/02/2026\nBiel,02/01/2026")
    with pytest.raises(CommandError, match="Row 2: “01/02/2026”"):
        cccj("import_entrants", "cup", path)
    cccj("import_entrants", "cup", path, "--dates", "dmy", "--waiting-list")
    assert event.entries.waiting().get().name == "Anna"


def test_a_seasons_standings_follow_the_outputs_ending(tmp_path):
    a_played_season()
    cccj("export_standings", "club", "--output", tmp_path / "table.XLSX")
    rows = list(load_workbook(tmp_path / "table.XLSX").active.values)
    assert [rows[0], rows[3]] == [("rank", "player", "points"), (3, "Anna", 14)]


@pytest.mark.parametrize(
    ("build", "kind"), [(a_played_season, "seasons"), (lambda: finished_event(6), "events")]
)
def test_the_export_the_download_and_the_api_give_one_list(client, build, kind):
    slug = build().slug
    exported = json.loads(cccj("export_standings", slug, "--format", "json"))
    assert (len(exported), exported[0]["rank"]) == (6, 1)
    assert client.get(f"/competitions/{slug}/standings.json").json() == exported
    assert client.get(f"/api/v1/{kind}/{slug}/standings").json() == exported


def test_a_missing_file_or_folder_is_one_clear_message(tmp_path):
    make_event()
    with pytest.raises(CommandError, match="cannot be read"):
        cccj("import_entrants", "cup", tmp_path / "none.csv")
    with pytest.raises(CommandError, match="cannot be written"):
        cccj("export_entrants", "cup", "--output", tmp_path / "none" / "list.csv")


@pytest.mark.parametrize(
    ("language", "options", "name"),
    [
        ("lv", [], "Andris Buļs"),
        ("ca", [], "Andris Buïs"),
        ("ca", ["--encoding=1257"], "Andris Buļs"),
    ],
)
def test_the_code_page_follows_the_language_unless_it_is_named(tmp_path, language, options, name):
    event, path = make_event(language=language), tmp_path / "list.csv"
    path.write_bytes(b"name\nAndris Bu\xefs")
    cccj("import_entrants", "cup", path, *options)
    assert event.entries.get().name == name


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("latvian", "“latvian” is not a text encoding"),
        ("base64", "“base64” is not a text encoding"),
        ("ascii", "not in the encoding ascii"),
    ],
)
def test_a_wrong_or_unknown_encoding_is_one_clear_message(encoding, message):
    a_season()
    with pytest.raises(CommandError, match=message):
        cccj("import_results", "club", SAMPLES / "results-2004.csv", "--encoding", encoding)


EXPECTED = json.loads((SAMPLES / "files" / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_the_sample_files_give_their_known_results(case):
    own = a_season("it") if "points" in case else make_event("it", language="lv")
    arguments = case["command"], "it", SAMPLES / "files" / case["file"], *case["options"]
    if case.get("paid", {}) is None:
        with pytest.raises(CommandError):
            call_command(*arguments)
        assert not own.entries.exists()
        return
    call_command(*arguments)
    got = points(own) if "points" in case else {e.name: e.is_paid for e in own.entries.all()}
    assert got == case.get("points", case.get("paid"))


def test_a_history_is_imported_exported_and_undone_by_commands(tmp_path):
    create_club("cccj")
    (tmp_path / "club.xlsx").write_bytes(workbook(**{"2003": [[None, 1], ["A", 8], ["B", 1]]}))
    with pytest.raises(CommandError, match="--cells"):
        call_command("import_history", "cccj", tmp_path / "club.xlsx")
    call_command("import_history", "cccj", tmp_path / "club.xlsx", "--cells", "points")
    call_command("export_results", "cccj-2003", "--wide", "--output", tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["player,'2003-12-31 #1 Cors,total,rank", "A,8,8,1", "B,1,1,2"]
    call_command("undo_import", "cccj", "--club")
    assert not Season.objects.exists()
