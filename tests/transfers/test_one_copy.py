"""Only one site can write, whatever order the files come in."""

import gzip
from datetime import timedelta
from io import BytesIO, StringIO

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.access import TABLES, sample_urls
from tests.access.test_repeats import BEFORE, TYPED, form_of
from tests.clubs.samples import all_time, person, three_years
from tests.knockout.samples import play, seated_event, table
from tests.people import (
    ORGANISER,
    FormReader,
    account_client,
    client_as,
    consenting,
    hire,
    refused,
    visitor,
)
from tests.registration.samples import add_players, make_event
from tests.registration.steps import delivered, join
from tests.spreadsheets.files import load, workbook
from tests.transfers.sites import Elsewhere, bring_in, copy, everything, here, lend
from tests.transfers.test_contents import set_column, tampered
from tournaments.backups import archive, preview, snapshots
from tournaments.core import addresses
from tournaments.core.actions import PUBLIC, Actor, Refusal
from tournaments.core.consent import NO_CONSENT
from tournaments.core.models import Club, Competition, User
from tournaments.core.services import staff
from tournaments.knockout.services import hall
from tournaments.registration.models import Entry, Event, Invitee, Message
from tournaments.registration.services import contacts, entries, invitations, mail, messages
from tournaments.seasons.services import people
from tournaments.transfers import contents
from tournaments.transfers.file import read
from tournaments.transfers.models import Custody
from tournaments.transfers.services import sending

pytestmark = pytest.mark.django_db

OWNER = Actor("olga", ORGANISER.roles, user=User(is_owner=True))


@pytest.fixture
def laptop():
    return Elsewhere()


def enter(name):
    entries.register_at_desk(here(), ORGANISER, Entry(name=name, desk=here().desks.first()))


def names():
    return sorted(here().entries.values_list("name", flat=True))


def is_writable():
    try:
        staff.invite(here(), ORGANISER, "Rihards", "referee")
    except Refusal:
        return False
    return True


def changes_nothing(file, code, **options):
    before = everything()
    with refused(code):
        bring_in(file, **options)
    assert everything() == before


def take_back():
    consenting(lambda consent=NO_CONSENT: sending.take_back(here(), OWNER, consent))


def test_out_and_back_with_an_update_in_between(laptop):
    make_event()
    early, lent = copy(), lend()
    assert not is_writable()
    changes_nothing(lent, "older-file", replace=True)
    with laptop():
        bring_in(early)
        assert not is_writable()
        bring_in(lent)
        enter("Anna")
        changes_nothing(lent, "same-file", replace=True)
        changes_nothing(early, "older-file", replace=True)
        noon = copy()
        enter("Juris")
        afternoon = copy()
    bring_in(afternoon)
    assert (names(), is_writable(), here().run_at) == (["Anna", "Juris"], False, "The hall")
    changes_nothing(noon, "older-file", replace=True)
    with refused("not-lent"):  # Or a second laptop could be given it.
        sending.file_of(here(), "", is_lent=True)
    with laptop():
        enter("Līga")
        back = lend()
        assert not is_writable()
    bring_in(back)
    assert (names(), is_writable()) == (["Anna", "Juris", "Līga"], True)
    changes_nothing(back, "same-file", replace=True)
    changes_nothing(afternoon, "older-file", replace=True)
    again = lend()
    with laptop():
        changes_nothing(lent, "same-file")
        bring_in(again)
        assert is_writable()


def test_a_laptop_whose_clock_is_years_behind_is_still_later(laptop):
    make_event()
    lent = lend()
    with laptop(), time_machine.travel(timezone.now() - timedelta(days=4000)):
        bring_in(lent)
        enter("Anna")
        back = lend()
    bring_in(back)
    assert names() == ["Anna"]


def test_after_taking_it_back_the_other_copy_needs_the_owners_leave(laptop):
    make_event()
    lent = lend()
    with refused("not-allowed"):
        sending.take_back(here(), ORGANISER, NO_CONSENT)
    take_back()
    enter("Anna")
    with laptop():
        bring_in(lent)
        enter("Juris")
        back = lend()
    with refused("forked") as refusal:
        bring_in(back)
    assert refusal.value.message.endswith("lost: 3")  # Taking it back, Anna's entry and her fee.
    bring_in(back, replace=True)
    assert (names(), is_writable()) == (["Juris"], True)
    [safety] = snapshots.stored(snapshots.Occasion.TRANSFER)
    assert "Anna" in str(archive.read(safety.path).tables["registration.entry"])


@pytest.mark.parametrize("written", [lend, copy])
def test_the_afternoon_can_still_come_after_a_copy_at_noon_and_taking_it_back(laptop, written):
    make_event()
    lent = lend()
    with laptop():
        bring_in(lent)
        noon = copy()
        enter("Anna")
        evening = written()
    bring_in(noon)
    take_back()
    changes_nothing(evening, "forked")
    bring_in(evening, replace=True)
    assert names() == ["Anna"]


def test_a_trial_on_an_early_copy_is_taken_for_the_real_day_by_neither_site(laptop):
    make_event()
    early = copy()
    enter("Anna")
    lent = lend()
    with laptop():
        bring_in(early)
        take_back()
        trial = copy()
        changes_nothing(lent, "forked")
        bring_in(lent, replace=True)
        assert (names(), is_writable()) == (["Anna"], True)
    changes_nothing(trial, "forked")


def test_a_copy_from_the_frozen_site_does_not_stand_in_for_the_lent_file(laptop):
    make_event()
    lent, to_read = lend(), copy()
    with laptop():
        bring_in(to_read)
        assert not is_writable()
        bring_in(lent)
        assert is_writable()


def test_a_deal_that_found_no_table_is_ruled_on_before_lending():
    make_event().unplaced_deals.create(table_id=2**63 - 1, fields={})
    with refused("disputed"):
        lend()


def test_a_season_keeps_its_people_through_a_restore_and_a_replacement(laptop, tmp_path):
    three_years()
    history = all_time()
    call_command("backup", tmp_path / "before", stderr=StringIO())
    lent = lend("cccj-2025")
    call_command("restore", tmp_path / "before", "--replace", stderr=StringIO())
    with laptop():
        back = lend(bring_in(lent).slug)
    bring_in(back, replace=True)
    assert all_time() == history


def test_the_clubs_history_is_not_imported_into_a_season_that_is_away():
    club, _ = three_years()
    lend("cccj-2023")
    rows = [["2023-04-04", "Cul", name, score] for score, name in enumerate(["Anna", "Biel"])]
    with refused("frozen"):
        load(club, workbook(**{"Temporada 2023": [["date", "game", "player", "score"], *rows]}))


def test_a_no_at_the_laptop_holds_for_earlier_years_too(laptop):
    for slug in ("earlier", "cup"):
        join(make_event(slug, series="ours"), "anna", invite=True)
    lent = lend()
    with laptop():
        invitations.opt_out(bring_in(lent), PUBLIC, Invitee.objects.get().token)
        back = lend()
    bring_in(back)
    assert not Invitee.objects.exists()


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


def test_what_the_frozen_site_has_told_a_player_is_not_told_again(laptop, postbox):
    event = make_event(capacity=1)
    anna, juris = join(event, "anna"), join(event, "juris")
    delivered(postbox)
    entries.cancel(event, PUBLIC, anna.token)
    lent = lend()
    assert len(delivered(postbox)) == 2
    with laptop():
        bring_in(lent)
        back = lend()
    mail.tell(bring_in(back), [juris.pk])
    assert delivered(postbox) == []


def test_a_laptops_mail_links_to_the_site_at_which_the_player_registered(postbox, monkeypatch):
    monkeypatch.setattr(addresses, "_on_network", "http://192.168.1.20:8000")
    entry = join(make_event(), "anna")
    Entry.objects.update(origin="https://cards.example.org")
    delivered(postbox)
    assert (
        f"https://cards.example.org{entry.get_absolute_url()}" in postbox.letters[0].get_content()
    )


def test_results_on_a_laptop_that_was_restored_after_giving_back_are_not_lost(laptop, tmp_path):
    make_event()
    lent = lend()
    with laptop():
        bring_in(lent)
        call_command("backup", tmp_path / "day", stderr=StringIO())
        back = lend()
        call_command("restore", tmp_path / "day", "--replace", stderr=StringIO())
        enter("Anna")
        second = lend()
    bring_in(back)
    changes_nothing(second, "forked")
    again = lend()
    with laptop():
        changes_nothing(again, "forked")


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
        assert 'name="slug"' in send().text
        assert "now run on this site" in send(slug="Zāles kauss").text
        assert "brought in already" in send(slug="Zāles kauss").text
        assert sorted(Competition.objects.values_list("slug", flat=True)) == ["cup", "zales-kauss"]


def test_an_organiser_cannot_replace_a_copy_that_has_been_run_here(laptop):
    organiser = client_as(make_event(), "organiser")
    lent = lend()
    with laptop():
        bring_in(lent)
        back = lend()
    take_back()
    enter("Anna")
    fields = {"file": SimpleUploadedFile("back", back), "replace": "on"}
    assert "cannot be joined" in organiser.post("/competitions/cup/carry/bring-in/", fields).text
    assert names() == ["Anna"]


def test_of_two_laptops_with_the_same_file_the_second_overwrites_nothing():
    make_event()
    lent, files = lend(), []
    for name in ("Anna", "Juris"):
        with Elsewhere()():
            bring_in(lent)
            enter(name)
            files.append(copy())
    bring_in(files[0])
    changes_nothing(files[1], "forked")


def test_a_site_restored_to_before_the_loan_is_not_overwritten_unasked(laptop, tmp_path):
    make_event()
    call_command("backup", tmp_path / "before", stderr=StringIO())
    lent = lend()
    assert preview.of(archive.read(tmp_path / "before")).thawed == [f"{here()} (cup)"]
    said = StringIO()
    call_command("restore", tmp_path / "before", "--replace", stderr=said)
    assert "this restore takes it back" in said.getvalue()
    with laptop():
        bring_in(lent)
        enter("Anna")
        back = lend()
    changes_nothing(back, "forked")
    assert bring_in(back, replace=True).entries.get().name == "Anna"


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


@pytest.mark.parametrize("app", ["registration", "publicity", "knockout", "seasons"])
def test_no_form_changes_a_frozen_competition(app):
    competition, urls = sample_urls(TABLES[app])
    owner = account_client()
    forms = {name: fields for name, url in urls.items() if (fields := form_of(owner, url))}
    lend(competition.slug)
    before = contents.read(competition)
    for name in forms.keys() - BEFORE.keys() - {"registration:no-invitations"}:
        answer = owner.post(urls[name], forms[name] | TYPED.get(name, {}))
        if "consent-signature" in answer.text:
            owner.post(urls[name], FormReader(answer.text).forms[0])
        assert contents.read(competition) == before, name
    assert forms


def test_the_frozen_site_says_where_it_is_run_to_visitors_and_phones():
    event = seated_event(8)
    referee, state = client_as(event, "referee"), table(event)
    assert "elsewhere" not in visitor().get("/events/cup/").text
    lend(place="Pastnieka <māja>")
    assert "elsewhere: Pastnieka &lt;māja&gt;" in visitor().get("/events/cup/").text
    fields = {"number": 1, "order": ",".join(map(str, state.players))}
    address = f"/events/cup/tables/{state.pk}/deals/"
    answer = referee.post(address, fields, headers={"X-Queue-Key": "k"}).json()
    assert (answer["outcome"], "Pastnieka <māja>" in answer["message"]) == ("refused", True)


def test_the_club_cannot_change_a_season_that_is_away():
    club, _ = three_years()
    lend("cccj-2025")
    with refused("frozen"):
        people.erase_everywhere(club, ORGANISER, person("Anna").pk)
    assert person("Anna").members.filter(name="Anna").count() == 3
    people.erase_everywhere(club, ORGANISER, person("Dídac").pk)


def test_a_revoked_link_and_a_declined_invitation_outlast_the_return(laptop):
    event = make_event()
    link = hire(event, "referee")
    for name in ("anna", "juris"):
        join(event, name, invite=True)
    lent = lend()
    staff.revoke(event, ORGANISER, link.pk)
    invitations.opt_out(event, PUBLIC, Invitee.objects.get(entry__name="anna").token)
    with laptop():
        join(bring_in(lent), "liga", invite=True)
        back = lend()
    bring_in(back)
    assert here().staff.get().revoked_at
    assert sorted(Invitee.objects.values_list("entry__name", flat=True)) == ["juris", "liga"]


def test_a_frozen_copy_forgets_contact_details_on_time_and_can_be_removed(laptop):
    event = make_event(keeps_contacts_days=7)
    join(event, "anna")
    lent = lend()
    with refused("not-a-copy"):
        sending.remove_copy(here(), OWNER, NO_CONSENT)
    with laptop():
        bring_in(lent)
        with refused("not-a-copy"):
            sending.remove_copy(here(), OWNER, NO_CONSENT)
        sending.lend(here(), ORGANISER, "", None)
        with refused("not-downloaded"):
            sending.remove_copy(here(), OWNER, NO_CONSENT)
        back = sending.file_of(here(), "", is_lent=True).pack()
        with time_machine.travel(event.starts_at + timedelta(days=8)):
            contacts.erase_all_due()
        assert Entry.objects.get().email == ""
        consenting(lambda consent=NO_CONSENT: sending.remove_copy(here(), OWNER, consent))
        assert (Competition.objects.count(), Club.objects.count()) == (0, 0)
        changes_nothing(lent, "older-file")
    with time_machine.travel(event.starts_at + timedelta(days=8)):
        assert bring_in(back).entries.get().email == ""


@pytest.mark.parametrize("is_back_in_time", [False, True])
def test_each_mail_goes_out_once(laptop, postbox, is_back_in_time):
    def on_the_eve():
        with time_machine.travel(event.starts_at - timedelta(hours=20)):
            return [to for to, _ in delivered(postbox)]

    event = make_event()
    join(event, "anna")
    messages.send(event, ORGANISER, Message(group="everybody", subject="Soup", body="Hot"), "")
    lent = lend()
    assert len(delivered(postbox)) == 2
    with laptop():
        bring_in(lent)
        assert delivered(postbox) == []
        reminded = [] if is_back_in_time else on_the_eve()
        with time_machine.travel(timezone.now() if is_back_in_time else event.starts_at):
            back = lend()
        reminded += on_the_eve()
    reminded += on_the_eve()
    with time_machine.travel(timezone.now() if is_back_in_time else event.starts_at):
        bring_in(back)
    assert reminded + on_the_eve() == ["anna@example.com"]
    assert (Message.objects.get().sent, Entry.objects.get().last_mail.status) == (1, "placed")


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
