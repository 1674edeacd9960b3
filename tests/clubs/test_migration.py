"""Seasons from before there were clubs, with the rows and the log that version 1.0.0 wrote."""

from collections import defaultdict

import pytest
from django.db.migrations.executor import MigrationExecutor

from tournaments.backups.restoring import SCRATCH, _scratch_database
from tournaments.core.models import Club, Competition, Staff
from tournaments.seasons.models import Member

BEFORE = [("core", "0005_desk_addresses"), ("seasons", "0006_merged_seats")]


class Old:
    def __init__(self, apps):
        self.rows = lambda model: apps.get_model(model).objects.using(SCRATCH)

    def season(self, slug, organisers, previous=None):
        season = self.rows("seasons.Season").create(
            slug=slug, name=f"Lliga {slug}", kind="season", previous=previous, language="ca"
        )
        for name in organisers:
            user, _ = self.rows("core.User").get_or_create(username=name)
            self.rows("core.Staff").create(
                competition_id=season.pk, name=name, role="organiser", user=user
            )
        for each in previous.members.filter(is_active=True, is_guest=False) if previous else ():
            season.members.create(name=each.name, namesake=each.namesake)
        return season

    def log(self, member, code):
        self.rows("core.AuditEntry").create(
            competition_id=member.season_id,
            code=code,
            facts={"name": member.name},
            subjects={"name": f"seasons.member:{member.pk}"},
        )

    def add(self, season, name, **details):
        self.log(season.members.create(name=name, **details), "member.added")

    def change(self, season, old, code="member.changed", **details):
        member = season.members.get(name=old)
        season.members.filter(pk=member.pk).update(**details)
        member.refresh_from_db()
        self.log(member, code)


def fill(old):
    first = old.season("2023", ["montse", "jordi"])
    for name in ("Anna", "Biel", "Carla", "Dídac", "Èlia", "Joan"):
        old.add(first, name)
    old.add(first, "Joan", namesake=2)
    old.add(first, "Pau", is_guest=True)
    second = old.season("2024", ["montse", "núria"], first)
    old.add(second, "Pau")  # He was not carried over, so nobody has said that it is the same Pau.
    old.change(second, "Biel", name="Gabriel")
    old.change(first, "Carla", name="Carlota")
    old.change(first, "Dídac", is_active=False)
    third = old.season("2025", ["montse"], second)
    old.change(third, "Èlia", "person.erased", name="Erased")
    old.season("estiu", ["jordi"]).members.create(name="Anna")


@pytest.fixture(scope="module")
def migrated(django_db_blocker):
    with django_db_blocker.unblock(), _scratch_database() as scratch:
        fill(Old(MigrationExecutor(scratch).migrate(BEFORE).apps))
        executor = MigrationExecutor(scratch)
        executor.migrate(executor.loader.graph.leaf_nodes())
        careers = defaultdict(list)
        for member in Member.objects.using(SCRATCH).order_by("season", "pk"):
            careers[member.person].append(f"{member} {member.season.slug}")
        appointed = Staff.objects.using(SCRATCH).exclude(club=None)
        return {
            "careers": sorted(", ".join(each) for each in careers.values()),
            "clubs": list(
                Club.objects.using(SCRATCH).order_by("pk").values_list("name", "is_shown")
            ),
            "owners": dict(Competition.objects.using(SCRATCH).values_list("slug", "club__slug")),
            "appointed": sorted(appointed.values_list("club__slug", "user__username")),
        }


def test_a_chain_becomes_one_club_and_nobody_gains_access(migrated):
    assert migrated["clubs"] == [("Lliga", True), ("Lliga estiu", False)]
    assert migrated["owners"] == {"2023": "2023", "2024": "2023", "2025": "2023", "estiu": "estiu"}
    assert migrated["appointed"] == [("2023", "montse"), ("estiu", "jordi")]


def test_those_who_were_carried_over_are_the_same_people_and_nobody_else_is(migrated):
    assert migrated["careers"] == [
        "Anna 2023, Anna 2024, Anna 2025",
        "Anna estiu",
        "Biel 2023, Gabriel 2024, Gabriel 2025",
        "Carlota 2023, Carla 2024, Carla 2025",
        "Dídac 2023, Dídac 2024, Dídac 2025",
        "Erased 2025",
        "Joan #2 2023, Joan #2 2024, Joan #2 2025",
        "Joan 2023, Joan 2024, Joan 2025",
        "Pau 2023",
        "Pau 2024, Pau 2025",
        "Èlia 2023, Èlia 2024",
    ]
