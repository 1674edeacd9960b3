"""What a frozen site refuses, and what it goes on doing."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.access import TABLES, sample_urls
from tests.access.test_repeats import BEFORE, TYPED, form_of
from tests.clubs.samples import person, three_years
from tests.knockout.samples import seated_event, table
from tests.people import (
    ORGANISER,
    FormReader,
    account_client,
    client_as,
    hire,
    refused,
    visitor,
)
from tests.registration.samples import make_event
from tests.registration.steps import delivered, join
from tests.seasons.samples import a_season, a_table
from tests.spreadsheets.files import load, workbook
from tests.transfers.sites import (
    OWNER,
    bring_in,
    changes_nothing,
    here,
    lend,
    remove_copy,
)
from tournaments.core import addresses
from tournaments.core.actions import PUBLIC
from tournaments.core.consent import NO_CONSENT
from tournaments.core.models import Club, Competition
from tournaments.core.services import staff
from tournaments.registration.models import Entry, Invitee, Message
from tournaments.registration.services import contacts, entries, invitations, mail, messages
from tournaments.seasons.services import people
from tournaments.transfers import contents
from tournaments.transfers.services import sending

pytestmark = pytest.mark.django_db


def test_a_deal_that_found_no_table_is_ruled_on_before_lending():
    make_event().unplaced_deals.create(table_id=2**63 - 1, fields={})
    with refused("disputed"):
        lend()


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


def test_the_frozen_site_neither_asks_for_money_nor_offers_to_take_it():
    event = make_event()
    desk = event.desks.create(name="Krogs")
    entry, organiser = join(event, "anna"), client_as(event, "organiser")
    asking = {
        entry.get_absolute_url(): "or beforehand here",
        "/events/cup/": "pay in person",
        f"/events/cup/desk/?desk={desk.pk}&q=anna": "/pay/",
    }
    assert [path for path, words in asking.items() if words not in organiser.get(path).text] == []
    assert "<fieldset disabled>" not in organiser.get("/events/cup/door/").text
    lend()
    assert [path for path, words in asking.items() if words in organiser.get(path).text] == []
    assert "<fieldset disabled>" in organiser.get("/events/cup/door/").text


@pytest.mark.browser
@pytest.mark.django_db(transaction=True)
def test_an_open_pad_takes_no_deal_while_it_is_frozen_and_shows_who_rests(visit_as):
    season = a_season()
    game = a_table(season, 5)
    page = visit_as(hire(season, "organiser"))
    page.goto(reverse("seasons:pad", args=[season.slug, game.pk]))
    boxes = page.locator(".takings [type=number]:enabled")
    expect(boxes).to_have_count(4)
    sending.lend(season, ORGANISER, "", None)
    expect(boxes).to_have_count(0)
    expect(page.locator(".rests:visible")).to_have_count(1)
    sending.take_back(season, ORGANISER, NO_CONSENT)
    expect(boxes).to_have_count(4)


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
        remove_copy()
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
