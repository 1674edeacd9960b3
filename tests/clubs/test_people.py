"""Renaming, merging, splitting and erasing, through the pages."""

import json
from datetime import date
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection

from tests.clubs.samples import a_year, all_time, honours, person
from tests.people import (
    ORGANISER,
    SCORER,
    client_as,
    fields_of,
    go_ahead,
    refused,
    standings,
    submit,
    visitor,
)
from tests.seasons.samples import a_game, a_table, member, seating_of
from tournaments.backups import tables
from tournaments.records.models import Record
from tournaments.scoring.services.deals import enter_record
from tournaments.seasons.models import Game, Merger, Person
from tournaments.seasons.services import members, merging, people, seasons, splitting, timbes
from tournaments.seasons.services.results import Finish, correct_result
from tournaments.seasons.services.striking import bring_back, strike_out
from tournaments.seasons.services.tables import reseat
from tournaments.seasons.services.titles import add_title


def page_of(who, part=""):
    return f"/clubs/cccj/people/{who.pk}/{part}"


def names_in(season):
    return sorted(each.full_name for each in season.members.all())


def everything_stored():
    stored = [table.rows for table in tables.dump(connection).tables.values()]
    return json.dumps(stored, default=str, ensure_ascii=False)


def merge(club, double, kept):
    merging.merge_people(club, ORGANISER, [(double.pk, kept.pk)])


def a_recorded_game(season, names):
    game = a_table(season, names, day=date(2025, 6, 6))
    enter_record(season, SCORER, game.pk, 1, seating_of(game, 1).play(Random(1)))
    return game


def test_a_new_name_is_previewed_and_reaches_closed_seasons_and_records(years, organiser):
    a_recorded_game(years[2], ["Anna", "Biel", "Carla", "Pau"])
    preview = submit(organiser, page_of(person("Biel")), name="Gabriel")
    assert (
        "Biel becomes Gabriel in: Temporada 2023, Temporada 2024, Temporada 2025." in preview.text
    )
    assert honours()[0][1] == ["Anna", "Biel"]
    go_ahead(organiser, preview)
    assert honours()[0][1] == ["Anna", "Gabriel"]
    assert all("Gabriel" in visitor().get(season.get_absolute_url()).text for season in years)
    assert "players: Anna, Gabriel, Carla, Pau" in Record.objects.get().text


def test_a_merge_shows_what_it_does_to_a_closed_season_and_can_be_undone(club, years, organiser):
    before = all_time(), honours(), [standings(season) for season in years]
    ana, anna = person("Ana"), person("Anna")
    preview = submit(organiser, page_of(ana, "merge/"), keep=anna.pk)
    assert "Temporada 2024. Anna: rank 4 → 1, points 2 → 12." in preview.text
    assert "Temporada 2024. Carla: rank 1 → 2, points 12." in preview.text
    go_ahead(organiser, preview)
    assert "no longer on the list" in go_ahead(organiser, preview).text
    assert honours()[1][1] == ["Anna"]

    undo = f"/clubs/cccj/mergers/{Merger.objects.get().pk}/undo/"
    preview = organiser.post(undo)
    assert "Temporada 2024. Carla: rank 2 → 1" in preview.text
    go_ahead(organiser, preview)
    assert "changed this meanwhile" in organiser.post(undo, follow=True).text
    assert (all_time(), honours(), [standings(season) for season in years]) == before
    came = {t.date.month: sorted(map(str, t.present.all())) for t in years[1].timbes.all()}
    assert came == {2: ["Ana", "Biel", "Carla"], 5: ["Anna", "Carla"]}


def test_namesakes_of_different_years_are_offered_merged_and_split_again(club, years, organiser):
    first, second = person("Carla"), person("Carla", 2)
    add_title(club, ORGANISER, 2001, "Carla", answers={"Carla": second.pk})
    before = all_time()
    go_ahead(organiser, submit(organiser, "/clubs/cccj/people/", pairs=f"{second.pk}-{first.pk}"))
    assert (3, "Carla", 25, 5, 2) in all_time()
    parts = [f"member-{member(years[2], 'Carla').pk}", f"title-{first.past_titles.get().pk}"]
    preview = submit(organiser, page_of(first, "split/"), parts=parts)
    assert "Carla #2 will have: 2001, Temporada 2025." in preview.text
    go_ahead(organiser, preview)
    assert all_time() == before
    with refused("nothing-to-split"):
        splitting.split(club, ORGANISER, first.pk, "X", [each.pk for each in first.members.all()])


def test_two_who_shared_a_game_in_any_year_are_not_merged(club):
    with refused("played-together"):
        merge(club, person("Dídac"), person("Carla"))


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_merge_of_a_merge_is_undone_in_either_order(club, order):
    before = all_time()
    merge(club, person("Dídac"), person("Ana"))
    merge(club, person("Ana"), person("Pau"))
    mergers = list(Merger.objects.order_by("pk"))
    for at in order:
        splitting.undo_merge(club, ORGANISER, mergers[at].pk)
    assert all_time() == before


def test_undoing_a_merge_gives_back_records_and_a_struck_out_game(club, years):
    season = years[2]
    a_recorded_game(season, ["Anna", "Biel", "Carla", "Quim"])
    both = a_game(season, {"Quim": 1, "Joaquim": 2}, day=date(2025, 2, 2))
    strike_out(season, SCORER, both.pk)
    merge(club, person("Quim"), person("Joaquim"))
    assert "Joaquim" in Record.objects.get().text
    splitting.undo_merge(club, ORGANISER, Merger.objects.get().pk)
    assert "Carla, Quim" in Record.objects.get().text
    bring_back(season, SCORER, both.pk)
    assert [str(seat) for seat in Game.objects.get(pk=both.pk).seats.all()] == ["Quim", "Joaquim"]


def test_erasure_leaves_no_trace_in_any_year(club, years, organiser):
    season = years[2]
    members.make_scorer(season, ORGANISER, member(season, "Biel").pk)
    a_recorded_game(season, ["Anna", "Biel", "Carla", "Pau"])
    add_title(club, ORGANISER, 2001, "Bielet")
    merge(club, person("Bielet"), person("Biel"))
    biel = person("Biel")
    people.change_person(club, ORGANISER, biel.pk, name="Biel Zubiri", by_initials=True)
    page = organiser.get(page_of(biel, "erase/"))
    assert "2001, Temporada 2023, Temporada 2024, Temporada 2025" in page.text
    organiser.post(page_of(biel, "erase/"), fields_of(page))
    stored = everything_stored()
    assert [word for word in ("Biel", "Zubiri", "B. Z.") if word in stored] == []
    assert all_time()[0] == (1, "Former member", 32, 4, 2)


def test_erasure_of_somebody_split_off_reaches_what_the_log_said_of_them(club):
    add_title(club, ORGANISER, 2001, "Zubiri")
    people.change_person(club, ORGANISER, person("Ana").pk, name="Xènia", by_initials=False)
    for name in ("Zubiri", "Xènia"):
        merge(club, person(name), person("Anna"))
        splitting.undo_merge(club, ORGANISER, Merger.objects.get().pk)
        people.erase_everywhere(club, ORGANISER, person(name).pk)
        assert name not in everything_stored()


def test_a_stale_page_erases_no_more_than_it_showed(club, organiser):
    address = page_of(person("Carla"), "erase/")
    page = organiser.get(address)
    merge(club, person("Carla", 2), person("Carla"))
    assert "nothing was done" in organiser.post(address, fields_of(page)).text
    assert not person("Carla").is_erased


def test_initials_stand_for_the_name_everywhere_in_public(club, years, organiser):
    season = years[2]
    game = a_recorded_game(season, ["Anna", "Biel", "Carla", "Pau"])
    biel = person("Biel")
    people.change_person(club, ORGANISER, person("Anna").pk, name="Berta Zas", by_initials=True)
    people.change_person(club, ORGANISER, biel.pk, name="Biel Zubiri", by_initials=False)
    submit(organiser, page_of(biel), by_initials="on")
    enter_record(season, SCORER, game.pk, 2, seating_of(game, 2).play(Random(2)))
    following = seasons.start_next(season, ORGANISER, slug="next", name="Next")
    own, root = season.members.get(person=biel).pk, season.get_absolute_url()
    pages = [f"/clubs/cccj/{each}" for each in ("honours/", "all-time/", "records/", "ratings/")]
    pages += ["/clubs/cccj/embed/", biel.get_absolute_url(), person("Carla").get_absolute_url()]
    pages += [root, f"{root}players/{own}/", f"{root}games/{game.pk}/", "/seasons/cccj-2023/"]
    pages += [
        f"{root}timbes/{game.timba_id}/",
        f"/seasons/next/players/{following.members.get(person=biel).pk}/",
    ]
    pages += [record.get_absolute_url() for record in Record.objects.all()]
    pages += [f"/api/v1/seasons/cccj-2025/{each}" for each in ("standings", "games", "records")]
    pages += [f"/api/v1/clubs/cccj/{each}" for each in ("honours", "standings")]
    for page in pages:
        text = visitor().get(page).text
        assert ("Zubiri" in text, "Biel" in text, "B. Z." in text) == (False, False, True), page
    assert all_time()[:2] == [(1, "B. Z. #2", 32, 4, 1), (2, "B. Z.", 25, 4, 1)]
    assert "Biel Zubiri" in organiser.get(f"{root}members/").text

    sent = fields_of(organiser.get(page_of(biel)))
    del sent["by_initials"]
    go_ahead(organiser, organiser.post(page_of(biel), sent))
    assert "Biel Zubiri" in visitor().get("/api/v1/seasons/cccj-2025/records").text


def test_a_known_name_is_asked_about_and_what_was_typed_is_kept(club, organiser):
    season = seasons.create_season("new-year", club=club)
    address = "/seasons/new-year/members/"
    asked = submit(organiser, address, names="didac\nCarla\nBiel\nQuim")
    assert (names_in(season), asked.text.count("Who is ")) == ([], 3)
    answers = {"who:Carla": person("Carla", 2).pk, "who:Biel": 0}
    organiser.post(address, fields_of(asked) | answers)
    assert sorted(each.person.full_name for each in season.members.all()) == [
        "Biel #2",
        "Carla #2",
        "Dídac",
        "Quim",
    ]


def test_a_scorer_is_asked_about_a_guest_who_has_been_here_before(years):
    timba = timbes.schedule(years[2], ORGANISER, date(2025, 4, 4))
    scorer, address = client_as(years[2], "scorer"), f"/seasons/cccj-2025/nights/{timba.pk}/"
    asked = submit(scorer, address, guest="Dídac", present=[member(years[2], "Anna").pk])
    assert not timba.present.exists()
    scorer.post(address, fields_of(asked))
    assert {each.person for each in timba.present.all()} == {person("Anna"), person("Dídac")}


def test_an_import_says_whom_it_takes_for_people_of_other_years(club, tmp_path, capsys):
    season = a_year(club, 2022, [])
    rows = [f"2022-01-01,1,King,{name},{-n}" for n, name in enumerate(["didac", "Carla #2", "Nou"])]
    (tmp_path / "r.csv").write_text("\n".join(["date,match,game,player,score", *rows]), "utf-8")
    call_command("import_results", season.slug, tmp_path / "r.csv")
    assert "other years: Dídac, Carla #2." in capsys.readouterr().err
    assert {("Dídac", 12), ("Carla #2", 11), ("Nou", 2)} <= {row[1:3] for row in all_time()}
    call_command("import_results", season.slug, tmp_path / "r.csv")
    assert (Person.objects.count(), Game.objects.filter(timba__season=season).count()) == (8, 1)


def test_undoing_a_merge_finds_a_corrected_result_and_leaves_a_seat_that_changed_hands(club, years):
    season, day = years[2], date(2025, 3, 3)
    typed = a_game(season, {"Quim": 1, "Anna": 2}, day=day)
    table = a_table(season, ["Quim", "Anna", "Biel", "Pau"], day=day)
    joaquim = member(season, "Joaquim")
    merge(club, person("Quim"), joaquim.person)
    finishes = [Finish(joaquim, 5), Finish(member(season, "Anna"), 2)]
    corrected = correct_result(season, SCORER, typed.pk, typed.kind, finishes)
    reseat(season, SCORER, table.pk, [member(season, n) for n in ("Carla", "Anna", "Biel", "Pau")])
    splitting.undo_merge(club, ORGANISER, Merger.objects.get().pk)
    assert [str(game.seats.first()) for game in (corrected, table)] == ["Quim", "Carla"]


def test_erasure_reaches_the_log_of_a_season_that_has_been_split_off(club, years):
    splitting.split(club, ORGANISER, person("Biel").pk, "Gabi", [member(years[0], "Biel").pk])
    people.erase_everywhere(club, ORGANISER, person("Biel").pk)
    assert "Biel" not in everything_stored()


def test_somebody_who_was_erased_and_named_again_can_be_erased_again(club, years):
    anna = member(years[2], "Anna")
    people.erase_everywhere(club, ORGANISER, anna.person_id)
    members.change_member(years[2], ORGANISER, anna.pk, name="Zoe", is_guest=False, is_active=True)
    people.erase_everywhere(club, ORGANISER, anna.person_id)
    assert "Zoe" not in everything_stored()


def test_an_undone_merge_publishes_no_name_that_was_hidden_since(club):
    merge(club, person("Ana"), person("Anna"))
    people.change_person(club, ORGANISER, person("Anna").pk, name="Anna", by_initials=True)
    splitting.undo_merge(club, ORGANISER, Merger.objects.get().pk)
    assert {"A.", "A. #2"} <= {row[1] for row in all_time()}


def test_a_duplicates_address_follows_them_and_namesakes_get_their_numbers_back(club):
    before, address = all_time(), person("Carla").get_absolute_url()
    merge(club, person("Carla"), person("Carla", 2))
    assert "Temporada 2025" in visitor().get(address).text
    splitting.undo_merge(club, ORGANISER, Merger.objects.get().pk)
    page = visitor().get(address).text
    assert (all_time(), "Temporada 2023" in page, "Temporada 2025" in page) == (before, True, False)


def test_a_title_in_a_year_that_has_a_champion_is_asked_about(organiser):
    asked = submit(organiser, "/clubs/cccj/titles/", year=2024, champion="Roser")
    assert "has its own champion already: Temporada 2024." in asked.text
