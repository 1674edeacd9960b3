"""A competition is the same on the other site, and the same again on its return."""

import gzip
import re
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.db import models
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from tests.access import knockout
from tests.clubs.samples import all_time, person, three_years
from tests.knockout.samples import confirm, finished_event, play, seated_event, seating_of, table
from tests.people import (
    ORGANISER,
    REFEREE,
    SCORER,
    account_client,
    client_of,
    hire,
    standings,
    visitor,
)
from tests.publicity.samples import dress
from tests.registration.samples import add_players, make_event
from tests.seasons import samples as club
from tests.transfers.sites import (
    Elsewhere,
    bring_in,
    copy,
    everything,
    here,
    lend,
    set_column,
    tampered,
)
from tournaments.core.models import AuditEntry, Club, Competition, Staff, User
from tournaments.knockout.services import hall, tables
from tournaments.registration.models import Entry
from tournaments.registration.services import cash, door, entries, people
from tournaments.scoring.services import deals
from tournaments.seasons.models import Person
from tournaments.seasons.services import members
from tournaments.transfers import contents, ids
from tournaments.transfers.models import Custody

pytestmark = pytest.mark.django_db

STAY_ON_THEIR_SITE = {
    *(f"core.{name}" for name in ("user", "user_groups", "user_user_permissions", "accountlink")),
    *("core.job", "core.retrykey", "seasons.pasttitle", "seasons.merger", "clubs.logo"),
    *("clubs.summary", "printing.pack", "printing.part", "transfers.custody"),
    *("scoring.unplaceddeal", "knockout.formercuptable"),
    *(f"spreadsheets.{name}" for name in ("upload", "columnchoice", "import")),
}
# Columns that could hold ids without being foreign keys.
TRANSLATED = {
    *("auditentry.subjects", "record.people", "deal.result", "tiebreak.order", "note.players"),
    *("release.released", "release.admitted"),
}
HOLD_NO_IDS = {
    *("auditentry.facts", "auditentry.changes", "event.custom_points", "stage.drawn_from"),
    *("season.scales", "gamekind.settings", "game.settings", "seat.feats", "plannedgame.settings"),
}


def test_every_model_and_column_that_could_hold_an_id_is_accounted_for():
    ours = {model._meta.label_lower for model in everything()}
    assert ours == {*contents.CARRIED, *contents.OF_THE_CLUB, *STAY_ON_THEIR_SITE}
    loose, outward = set(), set()
    for label in contents.CARRIED:
        for field in apps.get_model(label)._meta.local_fields:
            name = f"{label.partition('.')[2]}.{field.name}"
            if field.primary_key or field.attname in contents.OF_THE_SITE.get(label, ()):
                continue
            if isinstance(field, models.JSONField | models.BigIntegerField):
                loose.add(name)
            if field.is_relation and field.related_model._meta.label_lower not in contents.CARRIED:
                outward.add(name)
    assert loose == TRANSLATED | HOLD_NO_IDS
    assert outward == {"competition.club", "member.person"}


@given(st.lists(st.tuples(st.sets(st.integers(1, 40)), st.integers(0, 60)), max_size=5))
def test_paired_ids_keep_their_order_and_new_ones_are_unused(files):
    known = {}
    for wanted, last_used in files:
        before, known = known, ids.extend(known, wanted, last_used)
        paired = [known[pk] for pk in sorted(wanted)]
        assert paired == sorted(set(paired))
        assert all(new > last_used for pk, new in known.items() if before.get(pk) != new)


def a_busy_event():
    event, _ = knockout.build()
    dress(event)
    second, founder = table(event, 2), User.objects.create(username="olga")
    account = event.staff.create(name="olga", role="organiser", user=founder)
    hall.assign_tables(event, ORGANISER, account.pk, 1, 1)
    text = seating_of(second, 1).play(Random(1))
    deals.enter_record(event, REFEREE, second.pk, 1, text)
    return event


def a_tie_settled_by_lot():
    event = seated_event(8)
    state = play(event, table(event), [1, 2, 3, 4], [1, 2, 4, 3])
    tables.settle_by_lot(event, REFEREE, state.pk, "seed")
    confirm(event, state)
    return event


def a_day_at_the_door():
    event = make_event(capacity=3)
    desk = event.desks.first()
    add_players(event, ["Anna", "Juris"], checked_in=False)
    entries.register_at_desk(event, ORGANISER, Entry(name="Jānis", desk=desk))
    cash.hand_over(event, ORGANISER, desk.pk, Decimal(2), Decimal(2))
    door.release(event, ORGANISER)
    return event


def a_busy_season():
    season = club.a_played_season("cup")
    game = club.a_table(season, 5)
    club.play(game, "- 5 0 8q 0")
    deals.enter_record(season, SCORER, game.pk, 2, club.seating_of(game, 2).play(Random(1)))
    members.make_scorer(season, ORGANISER, club.member(season, "Anna").pk)
    return season


def a_summer_tournament():
    season = club.a_season("cup")
    club.a_summer(season, games=2)
    return season


def as_the_owner_reads_it():
    """The words of the first two pages of each kind that its links lead to."""
    owner, pages, ahead = account_client(), [], [here().workplace("organiser")]
    for path in ahead:
        text = owner.get(path, follow=True).text
        main = re.search(r"<main.*</main>", text, re.DOTALL)[0]
        main = re.sub(r"<script.*?</script>|\d+:\d\d\b", "", main, flags=re.DOTALL)
        pages.append((kind_of(path), strip_tags(main).split()))
        for link in re.findall(r'href="(/(?:events|seasons|records)/cup/[\w/-]*/)"', text):
            is_new = link not in ahead and not re.search("/(papers|hall)/", link)
            if is_new and list(map(kind_of, ahead)).count(kind_of(link)) < 2:
                ahead.append(link)
    return pages


def kind_of(path):
    return re.sub(r"\d+|[\w-]{22}", "N", path)


def log():
    entries = here().audit_entries.order_by("pk")
    return [(each.at, each.actor, str(each), each.differences) for each in entries]


MOVES = {"competition.lent-to", "competition.given-back"}
SAMPLES = [
    a_busy_event,
    a_tie_settled_by_lot,
    a_day_at_the_door,
    a_busy_season,
    a_summer_tournament,
]


@pytest.mark.parametrize("build", SAMPLES)
def test_every_page_reads_the_same_on_a_site_with_data_of_its_own(build):
    build()
    pages, laptop = as_the_owner_reads_it(), Elsewhere()
    file, logged = lend(), log()
    with laptop():
        finished_event(7, slug="other")
        club.a_played_season("year")
        own = everything()
        bring_in(file)
        assert len(pages) > 10
        assert as_the_owner_reads_it() == pages
        assert log() == logged
        assert all(set(map(str, own[m])) <= set(map(str, rows)) for m, rows in everything().items())


@pytest.mark.parametrize("build", SAMPLES)
def test_every_row_comes_home_as_it_left_with_its_id(build):
    def rows():
        kept = contents.read(here())
        kept["core.auditentry"] = [r for r in kept["core.auditentry"] if r["code"] not in MOVES]
        return kept

    build()
    before, file, laptop = rows(), lend(), Elsewhere()
    with laptop():
        bring_in(file)
        file = lend()
    bring_in(file)
    assert rows() == before


def test_ids_inside_rows_follow_their_people():
    a_day_at_the_door()
    file, laptop = lend(), Elsewhere()
    with laptop():
        event = bring_in(file)
        door.undo_release(event, ORGANISER, event.releases.get().pk)
        assert event.entries.placed().count() == 3
        people.erase(event, ORGANISER, event.entries.get(name="Jānis").pk)
        file = lend()
    bring_in(file)
    assert "Jānis" not in str(everything())


def test_results_so_far_keep_their_addresses_from_one_file_to_the_next():
    club.a_played_season("cup")
    file, laptop = lend(), Elsewhere()
    games = []
    with laptop():
        bring_in(file)
    for scores in ({"Anna": 1, "Biel": 2}, {"Anna": 4, "Pau": 3}):
        with laptop():
            club.a_game(here(), scores, kind="King")
            file = copy()
        club.a_played_season(f"meanwhile-{len(games)}")
        bring_in(file)
        games.append(visitor().get("/api/v1/seasons/cup/games").json()["items"])
    assert (len(games[0]), len(games[1])) == (4, 5)
    assert all(game in games[1] for game in games[0])


def test_a_season_returns_to_its_club_with_the_same_people():
    three_years()
    history, file, laptop = all_time(), lend("cccj-2025"), Elsewhere()
    with laptop():
        season = bring_in(file)
        assert [each.full_name for each in Person.objects.filter(name="Carla")] == ["Carla #2"]
        file = lend(season.slug)
    bring_in(file)
    assert all_time() == history

    file = lend("cccj-2025")
    with laptop():
        season = bring_in(file)
        for name in ("Anna", "Pau"):
            members.erase_member(season, ORGANISER, club.member(season, name).pk)
        club.a_game(season, {"Biel": 1, "Roser": 2}, kind="King")
        file = lend(season.slug)
    bring_in(file)
    assert [each.season.slug for each in person("Anna").members.order_by("pk")] == [
        "cccj-2023",
        "cccj-2024",
    ]
    assert not re.search(r"\bPau\b", str(everything()))
    assert (person("Biel").members.count(), person("Roser").members.count()) == (3, 1)


def test_a_file_opens_nothing_else_to_its_staff():
    laptop = Elsewhere()
    with laptop():
        other = make_event("other", series="ours")
        Club.objects.update(slug="cup")
        user = User.objects.create(username="olga")
    event = make_event(series="ours")
    event.staff.create(name="olga", role="organiser", user=User.objects.create(username="olga"))
    token = hire(event, "organiser").token

    def claim_more(document):
        set_column(document, "core.staff", "user_id", user.pk)
        set_column(document, "core.staff", "club_id", other.club_id)
        set_column(document, "core.auditentry", "club_id", other.club_id)
        set_column(document, "core.competition", "club_id", other.club_id)
        set_column(document, "registration.event", "series", "ours")

    file = lend()
    assert b"password" not in gzip.decompress(file)
    with laptop():
        event = bring_in(tampered(file, claim_more))
        staff = Staff.objects.get()
        assert (staff.token, staff.user, staff.club) == (token, None, None)
        assert (event.club.slug, list(event.editions)) == ("cup-2", [event])
        assert not AuditEntry.objects.filter(club=other.club_id)
        assert client_of(staff).get("/events/cup/entries/").status_code == 200
        assert client_of(staff).get("/events/other/entries/").status_code == 302


def test_the_founders_account_still_runs_it_after_its_return():
    event = make_event()
    founder = User.objects.create(username="olga")
    event.staff.create(name="olga", role="organiser", user=founder)
    file, laptop = lend(), Elsewhere()
    with laptop():
        bring_in(file)
        file = lend()
    bring_in(file)
    assert account_client("olga", is_owner=False).get("/events/cup/entries/").status_code == 200


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("frozen/*")), ids=lambda p: p.name
)
def test_a_file_that_a_release_wrote_still_opens(path):
    """These files are never made again."""
    event = bring_in(path.read_bytes())
    assert standings(event)[0] == {"rank": 1, "player": "Player 1"}
    assert (event.entries.count(), event.pictures.count(), event.frozen_at) == (7, 3, None)


def test_a_file_of_an_earlier_schema_is_migrated():
    a_day_at_the_door()
    file = tampered(lend(), lambda each: each["migrations"].remove(["transfers", "0001_initial"]))
    with Elsewhere()():
        assert bring_in(file).entries.count() == 3
        assert (Competition.objects.count(), Custody.objects.count()) == (1, 1)
