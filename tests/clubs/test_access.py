"""Who organises a club, what one season's organiser reaches, and joining two clubs."""

from datetime import date

import pytest
from django.core.management import CommandError, call_command

from tests.clubs.samples import a_logo_file, a_year, all_time, honours, person
from tests.people import (
    ORGANISER,
    account_client,
    client_as,
    fields_of,
    go_ahead,
    hire,
    refused,
    submit,
    visitor,
)
from tests.registration.samples import make_event
from tests.seasons.samples import a_game, member
from tournaments.core.access import SESSION_KEY
from tournaments.core.models import Club, Competition, User
from tournaments.core.services.clubs import create_club
from tournaments.core.services.competitions import delete_rehearsal
from tournaments.seasons.models import Merger, Person
from tournaments.seasons.services import seasons, splitting
from tournaments.seasons.services.merging import merge_members
from tournaments.seasons.services.people import change_person

pytestmark = pytest.mark.django_db


def test_an_appointed_organiser_runs_every_year_until_revoked(club, years, organiser):
    submit(organiser, "/clubs/cccj/organisers/", name="Montse")
    link, phone = club.staff.get(name="Montse"), visitor()
    assert phone.post(link.get_absolute_url()).url == "/clubs/cccj/manage/"
    later = seasons.create_season("later", club=club)
    assert {phone.get(f"/seasons/{s.slug}/members/").status_code for s in [*years, later]} == {200}
    assert "Montse" in organiser.get("/competitions/later/staff/").text
    assert "Temporada 2023" in phone.get("/staff/").text
    assert phone.get(f"/seasons/{seasons.create_season('other').slug}/members/").status_code == 302
    organiser.post(f"/clubs/cccj/organisers/{link.pk}/revoke/")
    assert "has been revoked" in phone.get("/seasons/later/members/", follow=True).text


def test_only_the_organiser_of_all_that_a_club_grew_from_runs_it(years):
    Club.objects.update(is_founded=False)
    phone = client_as(years[2], "organiser")
    assert phone.get("/clubs/cccj/people/").status_code == 302
    assert phone.get("/seasons/cccj-2024/members/").status_code == 302
    session = phone.session
    session[SESSION_KEY] += [hire(years[0], "organiser").token, hire(years[1], "scorer").token]
    session.save()
    assert phone.get("/clubs/cccj/people/").status_code == 302
    session[SESSION_KEY] += [hire(years[1], "organiser").token]
    session.save()
    assert phone.get("/clubs/cccj/people/").status_code == 200
    Club.objects.update(is_founded=True)
    assert phone.get("/clubs/cccj/people/").status_code == 302


def test_a_link_to_either_club_is_not_enough_to_join_two(club):
    client = account_client("eva", is_owner=False)
    seasons.create_season("own", User.objects.get())
    client.post(hire(club, "organiser").get_absolute_url())
    for here, there in [("own", "cccj"), ("cccj", "own")]:
        assert "valid choice" in client.post(f"/clubs/{here}/join/", {"other": there}).text


def test_one_seasons_organiser_cannot_merge_initials_away(club):
    change_person(club, ORGANISER, person("Dídac").pk, name="Dídac", by_initials=True)
    season = a_year(club, 2026, ["Dídac", "Didaq"])
    with refused("shown-by-initials"):
        merge_members(season, ORGANISER, member(season, "Dídac").pk, member(season, "Didaq").pk)


def test_the_organiser_of_one_season_changes_no_other(club, years):
    phone, root = client_as(years[2], "organiser"), "/seasons/cccj-2025/members"
    before = honours()
    preview = submit(phone, f"{root}/{member(years[2], 'Anna').pk}/", name="Anneta")
    assert "other years stay as they are" in preview.text
    go_ahead(phone, preview)
    submit(phone, f"{root}/{member(years[2], 'Biel').pk}/erase/")
    assert honours() == before
    assert {("Biel", 22), ("Former member", 10)} <= {row[1:3] for row in all_time()}
    assert sorted(each.name for each in years[2].members.all())[:3] == [
        "Anneta",
        "Carla",
        "Former member",
    ]


def test_one_seasons_merge_leaves_the_duplicates_other_years_and_can_be_undone(club):
    season = a_year(club, 2026, ["Dídac", "Quim", "Biel"])
    a_game(season, {"Dídac": 1, "Biel": 2})
    before, phone = all_time(), client_as(season, "organiser")
    address = f"/seasons/cccj-2026/members/{member(season, 'Dídac').pk}/merge/"
    go_ahead(phone, submit(phone, address, keep=member(season, "Quim").pk))
    assert {("Dídac", 2), ("Quim", 10)} <= {row[1:3] for row in all_time()}
    splitting.undo_merge(club, ORGANISER, Merger.objects.get().pk)
    assert all_time() == before


def test_the_clubs_organiser_reaches_all_years_from_a_season(years, organiser):
    address = f"/seasons/cccj-2025/members/{member(years[2], 'Anna').pk}/"
    go_ahead(organiser, submit(organiser, address, name="Anneta"))
    assert honours()[0][1] == ["Anneta", "Biel"]
    submit(organiser, f"{address}erase/")
    assert honours()[0][1] == ["Biel", "Former member"]


def test_two_clubs_share_no_people_and_reach_none_of_the_others(club, organiser):
    other = create_club("other")
    a_game(a_year(other, 2025, ["Anna", "Zoe"]), {"Anna": 1, "Zoe": 2})
    zoe, before = person("Zoe", club="other"), all_time(club="other")
    assert before == [(1, "Anna", 10, 1, 0), (2, "Zoe", 2, 1, 0)]
    assert visitor().get(f"/clubs/cccj/players/{zoe.pk}/").status_code == 404
    assert "Zoe" not in organiser.get(f"/clubs/cccj/people/{zoe.pk}/", follow=True).text
    organiser.post(f"/clubs/cccj/people/{zoe.pk}/erase/")
    organiser.post(f"/clubs/cccj/people/{person('Ana').pk}/merge/", {"keep": zoe.pk})
    organiser.post("/clubs/cccj/join/", {"other": "other"})
    a_year(club, 2026, [])
    answer = {"names": "Anna", "who:Anna": person("Anna", club="other").pk}
    assert "Who is Anna?" in organiser.post("/seasons/cccj-2026/members/", answer).text
    assert all_time(club="other") == before
    assert organiser.get("/clubs/other/manage/").status_code == 302


def test_an_organiser_of_two_clubs_joins_them(club):
    client = account_client("montse", is_owner=False)
    montse = User.objects.get()
    club.staff.create(name="montse", role="organiser", user=montse)
    summer = seasons.create_season("estiu", montse, name="Estiu 2025")
    a_game(summer, {"Anna": 1, "Zoe": 2}, day=date(2025, 8, 1))
    hire(summer.club, "organiser")
    seasons.create_season("assaig", is_rehearsal=True, club=club)
    preview = submit(client, "/clubs/cccj/join/", other="estiu")
    assert "from now on: The organiser." in preview.text
    assert "left out of the history: assaig." in preview.text
    assert "until you merge them: Anna." in preview.text
    go_ahead(client, preview)
    assert "done already" in go_ahead(client, preview).text
    assert {("Anna", 25), ("Anna #2", 10), ("Zoe", 2)} <= {row[1:3] for row in all_time()}
    assert visitor().get("/clubs/estiu/embed/?a=1").url == "/clubs/cccj/embed/?a=1"
    assert all_time(club="estiu") == all_time()
    assert visitor().get("/api/v1/seasons/estiu").json()["club"] == "cccj"
    assert visitor().get("/").url == "/clubs/cccj/"


def test_a_site_with_two_clubs_lists_them(club):
    make_event("cup")
    assert 'href="/clubs/cccj/"' in visitor().get("/").text


def test_somebody_with_one_event_never_reads_the_word():
    client = account_client()
    event = make_event("cup")
    pages = ["/", "/events/new/", "/events/cup/", event.workplace("organiser")]
    for page in [*pages, "/competitions/cup/staff/", "/competitions/cup/papers/"]:
        assert "club" not in client.get(page).text.lower(), page
    assert "/clubs/" not in client.get("/staff/").text


def test_a_club_is_founded_once_and_its_next_season_joins_it():
    client = account_client("montse", is_owner=False)
    form = fields_of(client.get("/clubs/new/")) | {"name": "Els Amics"}
    assert {client.post("/clubs/new/", form).url for _ in range(2)} == {"/clubs/els-amics/manage/"}
    submit(client, "/seasons/new/", name="Lliga")
    submit(client, "/events/new/", name="Cūkas", capacity=20)
    assert [each.club.slug for each in Competition.objects.all()] == ["els-amics"] * 2
    submit(client, "/seasons/new/", name="A part", club="")
    assert Club.objects.count() == 2


def test_the_commands():
    call_command("create_club", "cccj")
    call_command("create_season", "cccj", "--club", "cccj")
    call_command("create_event", "cup", "--date", "2030-12-12", "--club", "cccj")
    call_command("create_club", "alone")
    call_command("create_season", "alone")
    answers = [visitor().get(f"/api/v1/{each}").json() for each in ("events/cup", "seasons/alone")]
    assert [each["club"] for each in answers] == ["cccj", "alone-2"]
    with pytest.raises(CommandError, match="Another club already has the address “cccj”"):
        call_command("create_club", "cccj")
    with pytest.raises(CommandError, match="Nothing is called “nowhere”"):
        call_command("create_season", "lost", "--club", "nowhere")
    with pytest.raises(CommandError, match="Another competition"):
        call_command("create_season", "cup")
    assert (Club.objects.count(), Competition.objects.count()) == (3, 3)


def test_deleting_a_rehearsal_takes_its_own_people_and_its_own_club(club):
    for owner in (club, None):
        season = seasons.create_season("trial", is_rehearsal=True, club=owner)
        a_game(season, {"X": 1, "Y": 2})
        delete_rehearsal(season, ORGANISER)
        assert (Club.objects.count(), Person.objects.count()) == (1, 7)
    first = seasons.create_season("trial", is_rehearsal=True)
    for season in (seasons.start_next(first, ORGANISER, slug="next", name="Next"), first):
        delete_rehearsal(season, ORGANISER)
    assert Club.objects.count() == 1


def test_the_name_logo_and_text_head_the_pages(club, organiser):
    visitor().get("/seasons/cccj-2023/")
    submit(organiser, "/clubs/cccj/settings/", name="Els Amics", text="Des del 1998.")
    submit(organiser, "/clubs/cccj/settings/logo/", picture=a_logo_file())
    club.refresh_from_db()
    logo = f"/clubs/cccj/logos/{club.logo_digest}/"
    for page in ("/seasons/cccj-2023/", "/clubs/cccj/records/", "/"):
        text = visitor().get(page, follow=True).text
        assert ("Els Amics" in text, logo in text) == (True, True)
    assert "Des del 1998." in text
    assert visitor().get(logo)["Content-Type"] == "image/webp"
    go_ahead(organiser, organiser.post("/clubs/cccj/settings/logo/remove/"))
    assert visitor().get(logo).status_code == 404


def test_the_home_page_has_what_is_on_the_next_date_and_the_champion(years):
    years[2].timbes.create(date=date(2190, 1, 8), venue="El local")
    text = visitor().get("/clubs/cccj/").text
    assert all(each in text for each in ("Temporada 2025", "2190", "El local", "♛</span> Carla"))


def test_only_the_embedded_table_may_be_framed(club):
    framed = visitor().get("/clubs/cccj/embed/")
    assert "X-Frame-Options" not in framed
    assert framed["Content-Security-Policy"].endswith("frame-ancestors *")
    assert ("Temporada 2025" in framed.text, "<form" in framed.text) == (True, False)
    assert "Dídac" in visitor().get("/clubs/cccj/embed/?season=cccj-2023").text
    for page in ("/clubs/cccj/", "/clubs/cccj/all-time/", "/seasons/cccj-2025/", "/sign-in/"):
        response = visitor().get(page)
        assert response["X-Frame-Options"] == "DENY"
        assert response["Content-Security-Policy"].endswith("frame-ancestors 'none'")


@pytest.mark.parametrize("query", ["by=average&minimum=x", "game=%00", "minimum=0&sort=x&page=9"])
def test_nonsense_in_the_address_is_passed_over(club, query):
    assert "Biel" in visitor().get(f"/clubs/cccj/all-time/?{query}").text


def test_an_old_seasons_organiser_adds_no_season_to_the_club(years):
    with refused("not-the-latest"):
        seasons.start_next(years[0], ORGANISER, slug="next", name="Next")
