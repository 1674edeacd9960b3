from datetime import timedelta

import pytest
import time_machine
from django.conf import settings as project
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from tests.people import account_client, fields_of, submit, visitor
from tests.registration.samples import make_event
from tournaments.backups import archive, snapshots, tables, uploads
from tournaments.core.models import Competition, User
from tournaments.registration.models import Entry

pytestmark = pytest.mark.django_db(transaction=True)

FROZEN = min((project.PROJECT_DIR.parent / "tests/backups/frozen").glob("*.cccj"))


def register(event, name):
    submit(visitor(), f"/events/{event.slug}/register/", name=name, email=f"{name}@example.org")


def upload(owner, content):
    return owner.post("/backups/", {"file": SimpleUploadedFile("a.cccj", content)}, follow=True)


def confirm(owner, preview):
    return owner.post(preview.request["PATH_INFO"], fields_of(preview), follow=True)


def preview_of(owner, path):
    return owner.get(f"/backups/{path.name}/restore/", follow=True)


def test_a_restore_shows_what_is_lost_happens_once_and_can_be_taken_back():
    owner, event = account_client(), make_event()
    backup = owner.get("/backups/now").content
    register(event, "Anna")
    register(event, "Ilze")
    make_event("later")
    preview = upload(owner, backup)
    assert "Changes in its log that are lost: 2" in preview.text
    assert preview.text.index("Ilze") < preview.text.index("Anna")
    assert "Not in the backup: it is removed" in preview.text
    assert Entry.objects.count() == 2

    assert "Restored." in confirm(owner, preview).text
    assert (Entry.objects.count(), Competition.objects.count(), uploads.waiting()) == (0, 1, [])
    assert "no longer here" in confirm(owner, preview).text
    [safety_copy] = snapshots.stored()
    preview = preview_of(owner, safety_copy.path)
    confirm(owner, preview)
    assert "has changed since" in confirm(owner, preview).text
    assert (Entry.objects.count(), Competition.objects.count()) == (2, 2)
    assert len(snapshots.stored()) == 2


def test_a_change_after_the_preview_is_shown_before_it_is_lost():
    owner, event = account_client(), make_event()
    preview = preview_of(owner, snapshots.take(snapshots.Occasion.DAILY).path)
    register(event, "Anna")
    again = confirm(owner, preview)
    assert "Changes in its log that are lost: 1" in again.text
    assert Entry.objects.count() == 1
    confirm(owner, again)
    assert Entry.objects.count() == 0


def test_whoever_restores_a_backup_with_no_passwords_becomes_its_owner():
    owner = account_client()
    User.objects.update(password="set")
    owner, backup = account_client(), tables.dump(connection)
    backup.drop_credentials()
    page = confirm(owner, upload(owner, archive.pack(backup)))
    assert "Choose a new password: owner" in page.text


def test_an_earlier_releases_backup_can_be_copied_into_the_folder_and_restored():
    owner, copy = account_client(), snapshots.folder() / "from my stick.cccj"
    copy.parent.mkdir(parents=True)
    copy.write_bytes(FROZEN.read_bytes())
    assert "from%20my%20stick.cccj/restore/" in owner.get("/backups/").text
    preview = preview_of(owner, copy)
    owner.post(f"/backups/{copy.name}/restore/", fields_of(preview))
    assert preview.text.count("Comes from the backup") == Competition.objects.count() > 0


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"Name,Email", "not a backup"),
        (FROZEN.read_bytes()[:500], "damaged"),
        (bytes(15 * 2**20 + 1), "Up to 15 MB"),
    ],
    ids=["foreign", "cut", "large"],
)
def test_a_bad_file_is_refused_and_not_kept(content, reason):
    page = upload(account_client(), content)
    assert reason in page.context["form"].errors.as_text()
    assert uploads.waiting() == []


def test_an_upload_that_is_not_restored_is_removed_after_an_hour():
    path = uploads.keep(b"contacts")
    uploads.remove_old()
    assert path.exists()
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        uploads.remove_old()
    assert not path.exists()
