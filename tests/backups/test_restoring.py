import gzip
import json
import sys
import threading
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from tests.access import knockout
from tests.people import account_client, client_of, hire, visitor
from tests.seasons.samples import a_played_season, a_season
from tournaments.backups import archive, schema, snapshots, tables
from tournaments.backups.restoring import upgraded
from tournaments.core.models import AccountLink, AuditEntry, Competition, Staff, User
from tournaments.seasons.models import Member

pytestmark = pytest.mark.django_db


def everything():
    """Every row but the versions, read through the real models and not as a backup reads."""
    models = [m for m in apps.get_models() if m.__module__.startswith("tournaments.")]
    return {
        model: [
            {**row, "revision": 0, "table_revisions": {}}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in models
    }


@pytest.fixture
def file(tmp_path):
    """A backup of a season that is still in the database."""
    season = a_played_season()
    hire(season, "scorer")
    User.objects.create_user("inese", password="a long secret", is_owner=True)
    AuditEntry.objects.update(at=datetime(2026, 1, 16, 20, 0, 0, 123456, UTC))
    call_command("backup", tmp_path / "club.cccj")
    return tmp_path / "club.cccj"


def test_a_restore_brings_back_every_row_and_nothing_later(file):
    before = everything()
    Member.objects.filter(name="Anna").update(name="Somebody else")
    a_season("later")
    call_command("restore", file, "--replace")
    assert everything() == before


def test_a_cup_the_hall_and_the_notes_come_back(tmp_path):
    knockout.build()
    before = everything()
    call_command("backup", tmp_path / "cup.cccj")
    tables.empty(connection)
    call_command("restore", tmp_path / "cup.cccj")
    assert everything() == before


def test_an_empty_site_needs_no_replace_and_goes_on_working(file):
    link = Staff.objects.get().get_absolute_url()
    tables.empty(connection)
    call_command("restore", file)
    assert User.objects.get().check_password("a long secret")
    assert visitor().post(link).status_code == 302
    assert a_played_season("next").pk > Competition.objects.get(slug="club").pk


def test_existing_data_is_not_replaced_unasked(file):
    a_season("later")
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", file)
    assert Competition.objects.count() == 2


def test_what_was_replaced_can_be_had_back(file):
    a_season("later")
    before = everything()
    call_command("restore", file, "--replace")
    (snapshot,) = snapshots.stored(snapshots.Occasion.RESTORE)
    call_command("restore", snapshot.path, "--replace")
    assert everything() == before


def test_every_restore_gives_a_new_version(file):
    versions = {Competition.objects.get().version}
    for _ in range(2):
        call_command("restore", file, "--replace")
        versions.add(Competition.objects.get().version)
    assert len(versions) == 3


def test_a_backup_holds_no_key_session_or_account_link(file, settings):
    clients = [account_client("inese"), client_of(Staff.objects.get())]
    secrets = [str(settings.SECRET_KEY), AccountLink.objects.create().token]
    secrets += [client.session.session_key for client in clients]
    call_command("backup", file)
    content = gzip.decompress(file.read_bytes()).decode()
    assert "Biel" in content
    assert not [secret for secret in secrets if secret in content]


def test_a_backup_without_credentials_restores_with_new_links(file):
    token, password = Staff.objects.get().token, User.objects.get().password
    call_command("backup", file, "--no-credentials")
    content = gzip.decompress(file.read_bytes()).decode()
    assert token not in content
    assert password not in content
    call_command("restore", file, "--replace")
    assert len(Staff.objects.get().token) == len(token)
    assert not User.objects.get().has_usable_password()


def edited(change):
    def spoil(content):
        document = json.loads(gzip.decompress(content))
        change(document)
        return gzip.compress(json.dumps(document).encode())

    return spoil


SPOILT = {
    "empty": (lambda content: b"", "not a backup"),
    "a spreadsheet": (lambda content: b"name,email\n", "not a backup"),
    "another program's": (lambda content: gzip.compress(b'{"rows": []}'), "not a backup"),
    "cut short": (lambda content: content[:-20], "damaged"),
    "cut at the start": (lambda content: content[:12], "damaged"),
    "wrong checksum": (lambda content: content[:-8] + bytes(4) + content[-4:], "damaged"),
    "newer format": (edited(lambda d: d.update(version=2)), "newer version"),
    "newer schema": (edited(lambda d: d["migrations"].append(["core", "9999"])), "newer version"),
    "no tables": (edited(lambda d: d.pop("tables")), "damaged"),
    "a table missing": (edited(lambda d: d["tables"].pop("seasons.seat")), "damaged"),
    "a column missing": (edited(lambda d: d["tables"]["core.user"]["columns"].pop()), "damaged"),
    "a short row": (edited(lambda d: d["tables"]["core.user"]["rows"][0].pop()), "does not fit"),
    "orphans": (edited(lambda d: d["tables"]["seasons.member"]["rows"].clear()), "does not fit"),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_bad_file_is_refused_and_changes_nothing(file, fault):
    spoil, message = SPOILT[fault]
    file.write_bytes(spoil(file.read_bytes()))
    a_season("later")
    before = everything()
    with pytest.raises(CommandError, match=message):
        call_command("restore", file, "--replace")
    assert everything() == before
    assert snapshots.stored() == []


def test_a_backup_never_overwrites_a_folder_or_the_secret_key(settings, tmp_path):
    settings.DATA_DIR.mkdir()
    key = settings.DATA_DIR / "secret-key"
    key.write_text("key")
    for target in (tmp_path, key):
        with pytest.raises(CommandError, match="cannot take the place"):
            call_command("backup", target)
    assert key.read_text() == "key"


LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    rows = apps.get_model("core", "Competition").objects.using(editor.connection.alias)
    rows.update(motto=models.functions.Upper("slug"))

class Migration(migrations.Migration):
    dependencies = [{latest!r}]
    operations = [
        migrations.AddField("competition", "motto", models.TextField(default="")),
        migrations.RunPython(shout),
    ]
"""


def test_a_later_version_takes_an_old_backup_through_its_migrations(file, tmp_path, monkeypatch):
    latest = max(each for each in schema.applied(connection) if each[0] == "core")
    (tmp_path / "9999_motto.py").write_text(LATER_MIGRATION.format(latest=latest))
    package = sys.modules["tournaments.core.migrations"]
    monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
    monkeypatch.setattr("django.db.migrations.loader.reload", lambda module: module)
    old = archive.read(file)
    new = upgraded(old)
    columns, (row,) = new.tables["core.competition"]
    assert dict(zip(columns, row, strict=True))["motto"] == "CLUB"
    assert ("core", "9999_motto") in new.migrations
    assert new.tables["seasons.seat"] == old.tables["seasons.seat"]


@pytest.mark.django_db(transaction=True)
def test_a_backup_sees_one_moment_and_keeps_no_writer_waiting():
    a_played_season("first")

    def write():
        with transaction.atomic():
            a_played_season("second")
        connection.close()

    def write_after_the_competitions(execute, sql, *rest):
        result = execute(sql, *rest)
        if 'FROM "core_competition"' in sql and writer.ident is None:
            writer.start()
            writer.join()
        return result

    writer = threading.Thread(target=write)
    with connection.execute_wrapper(write_after_the_competitions):
        backup = tables.dump(connection)
    assert Member.objects.count() == 12
    assert len(backup.tables["core.competition"].rows) == 1
    assert len(backup.tables["seasons.member"].rows) == 6
