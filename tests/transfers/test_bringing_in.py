"""Files that are refused, and the page and the commands that take the others."""

import gzip
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from tests.knockout.samples import play, seated_event, table
from tests.people import (
    ORGANISER,
    account_client,
    client_as,
    fields_of,
    visitor,
)
from tests.registration.samples import add_players, make_event
from tests.registration.steps import join
from tests.transfers.sites import (
    bring_in,
    changes_nothing,
    copy,
    here,
    is_writable,
    lend,
    set_column,
    tampered,
)
from tournaments.core.actions import PUBLIC
from tournaments.core.models import Competition
from tournaments.knockout.services import hall
from tournaments.registration.models import Entry, Event, Invitee
from tournaments.registration.services import invitations
from tournaments.transfers.file import read
from tournaments.transfers.models import Custody

pytestmark = pytest.mark.django_db


def test_no_new_row_gets_the_id_that_a_deleted_one_had_in_a_file(laptop):
    event = make_event()
    join(event, "anna", invite=True)
    early = read(BytesIO(copy()))
    invitations.opt_out(event, PUBLIC, Invitee.objects.get().token)
    lent = lend()
    with laptop():
        bring_in(lent)
        [had] = early.rows["registration.invitee"]
        assert had["id"] in dict(Custody.objects.get().ids["registration.invitee"])


def test_a_file_cannot_reach_an_entry_of_another_year_that_its_log_names(laptop):
    other = join(make_event("earlier", series="ours"), "anna", invite=True)
    event = make_event(series="ours")
    hall.keep_table(event, ORGANISER, join(event, "juris").number, 3)
    invitations.opt_out(event, PUBLIC, other.invitee.token)
    lent = lend()
    with laptop():
        bring_in(lent)
        back = lend()
    changes_nothing(with_column("knockout.kepttable", "entry_id", other.pk)(back), "damaged-file")


def test_the_page_asks_for_a_short_name_and_takes_plain_words(laptop):
    make_event()
    lent = lend()
    with laptop():
        make_event()
        owner = account_client()

        def send(**typed):
            file = SimpleUploadedFile("cup.cccj-competition", lent)
            return owner.post("/bring-in/", {"file": file, **typed}, follow=True)

        assert 'name="slug"' not in owner.get("/bring-in/").text
        asked = send()
        assert 'type="file"' not in asked.text
        for slug, answer in [("new", 'name="kept"'), ("Zāles kauss", "now run on this site")]:
            asked = owner.post("/bring-in/", fields_of(asked) | {"slug": slug}, follow=True)
            assert answer in asked.text
        assert "brought in already" in send(slug="Zāles kauss").text
        assert sorted(Competition.objects.values_list("slug", flat=True)) == ["cup", "zales-kauss"]


def test_another_competition_at_the_same_address_is_never_replaced(laptop):
    make_event()
    lent = lend()
    with laptop():
        own = make_event(name="A trial")
        changes_nothing(lent, "slug-taken", replace=True)
        changes_nothing(lent, "foreign-file", only=own)
        changes_nothing(lent, "invalid", slug="new")
        bring_in(lent, slug="real")
        back = lend("real")
    assert bring_in(back).slug == "cup"


def flipped(file):
    return file[:-40] + bytes([file[-40] ^ 1]) + file[-39:]


def with_column(*where):
    return lambda file: tampered(file, lambda document: set_column(document, *where))


def with_head(**head):
    return lambda file: tampered(file, lambda document: document.update(head))


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda file: b"", "not-a-competition"),
        (lambda file: b"name,email", "not-a-competition"),
        (with_head(format="cccj-backup"), "not-a-competition"),
        (lambda file: file[: len(file) // 2], "damaged-file"),
        (lambda file: file[:-1], "damaged-file"),
        (flipped, "damaged-file"),
        (lambda file: gzip.compress(gzip.decompress(file)[:99] + b"[" * 10**5), "damaged-file"),
        (with_head(tables={}), "damaged-file"),
        (with_head(tables={}, migrations=[["core", "0001_initial"]]), "damaged-file"),
        (with_head(shows="soon"), "damaged-file"),
        (with_head(version=2), "newer-file"),
        (with_head(migrations=[["core", "9999_later"]]), "newer-file"),
        (with_column("core.competition", "time_zone", "Mars/Olympus"), "damaged-file"),
        (with_column("core.competition", "kind", "season"), "damaged-file"),
        (with_column("knockout.seat", "entry_id", 10**6), "damaged-file"),
        (with_column("scoring.deal", "result", "none"), "damaged-file"),
    ],
)
def test_a_bad_file_changes_nothing(laptop, spoil, code):
    event = seated_event(8)
    play(event, table(event), [1, 2, 3, 4])
    lent = lend()
    with laptop():
        make_event("other")
        changes_nothing(spoil(lent), code)


def test_a_ticket_from_the_online_site_is_found_at_the_laptops_door(laptop):
    add_players(make_event(), ["Anna", "Juris"], checked_in=False)
    ticket, lent = Entry.objects.get(name="Juris").get_absolute_url(), lend()
    with laptop():
        door = client_as(bring_in(lent), "referee")
        for code in ("2", "https://cards.example.org/events/cup/door/?q=2"):
            found = door.get("/events/cup/door/", {"q": code}).context["page"]
            assert [entry.name for entry in found] == ["Juris"]
        assert "Juris" in visitor().get(ticket).text


def test_the_commands(laptop, tmp_path):
    def run(*arguments):
        out = StringIO()
        call_command(*arguments, stdout=out, stderr=StringIO())
        return out.getvalue()

    make_event()
    with pytest.raises(CommandError, match="No such file"):
        run("export_competition", "cup", tmp_path / "none" / "file", "--lend")
    assert is_writable()
    for name in ("lost", "file"):
        run("export_competition", "cup", tmp_path / name, "--lend")
    assert here().run_at == Event.objects.get().venue
    with laptop():
        make_event()
        with pytest.raises(CommandError, match=r"\(--slug\)"):
            run("import_competition", tmp_path / "file")
        assert run("import_competition", tmp_path / "file", "--slug", "real") == "real\n"
        with pytest.raises(CommandError, match="already"):
            run("import_competition", tmp_path / "lost", "--replace")
