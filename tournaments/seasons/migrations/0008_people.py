"""Seasons that were started from one another become one club, and carried-over members one person.

No row says who was carried over, so the log has to. In doubt, two members stay two people.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def shown(member: Any) -> str:
    return str(f"{member.name} #{member.namesake}" if member.namesake > 1 else member.name)


class Roll:
    """A season's members, and what its log says of them."""

    def __init__(self, members: Any, log: Any) -> None:
        self.members = list(members.order_by("pk"))
        self.names = defaultdict(set, {each.pk: {shown(each)} for each in self.members})
        self.said: Counter[tuple[int, str]] = Counter()
        self.erased = set()
        codes = ["member.added", "member.changed", "member.merged", "person.erased"]
        for entry in log.filter(code__in=codes):
            pk = int(entry.subjects.get("name", ":0").rpartition(":")[2])
            self.said[pk, entry.code] += 1
            if entry.code == "person.erased":
                self.erased.add((pk, entry.facts["name"]))
            self.names[pk] |= {entry.facts[k] for k in ("name", "double") if k in entry.facts}
            self.names[pk] |= {old for field, old, _ in entry.changes if field.endswith(".name")}

    def is_erased(self, member: Any) -> bool:
        """Not if they have been named again, or an erased duplicate was merged into them."""
        return (member.pk, shown(member)) in self.erased

    def was_changed(self, member: Any) -> bool:
        return bool(self.said[member.pk, "member.changed"])

    def was_typed(self, member: Any) -> bool:
        """A merge passes on what the log says of the duplicate."""
        return self.said[member.pk, "member.added"] > self.said[member.pk, "member.merged"]


def carried_over(earlier: Roll, later: Roll) -> Iterator[tuple[Any, Any]]:
    if not later.members:
        return
    first = later.members[0].pk
    sent = [
        each
        for each in earlier.members
        if each.pk < first
        and not earlier.is_erased(each)
        and ((each.is_active and not each.is_guest) or earlier.was_changed(each))
    ]
    came = [each for each in later.members if not (later.is_erased(each) or later.was_typed(each))]
    for names_of in (lambda _, each: {shown(each)}, lambda roll, each: roll.names[each.pk]):
        for new in list(came):
            same = [old for old in sent if names_of(earlier, old) & names_of(later, new)]
            if len(same) == 1:
                sent.remove(same[0])
                came.remove(new)
                yield same[0], new
    # Version 1.0.0 did not log an old name. But if all others are accounted for, it is this one.
    left = [each for each in sent if each.is_active and not each.is_guest]
    renamed = [m for m in came if later.was_changed(m) and m.pk < first + len(earlier.members)]
    has_lost_none = {code for _, code in +later.said}.isdisjoint({"person.erased", "member.merged"})
    if len(left) == len(renamed) == 1 and has_lost_none:
        yield left[0], renamed[0]


def join_chains(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    following = {each.previous_id: each for each in rows("seasons.Season").exclude(previous=None)}
    for first in rows("seasons.Season").filter(previous=None).order_by("pk"):
        chain = [first]
        while chain[-1].pk in following:
            chain.append(following[chain[-1].pk])
        _join_clubs(rows, chain)
        _make_people(rows, chain)
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


def _join_clubs(rows: Any, chain: list[Any]) -> None:
    """Only an account that organises all of the seasons organises their club."""
    club, *others = (season.club_id for season in chain)
    for other in others:
        there = rows("core.Staff").filter(club=other).values("user")
        rows("core.Staff").filter(club=club).exclude(user__in=there).delete()
    rows("core.Competition").filter(club__in=others).update(club=club)
    rows("core.Staff").filter(club__in=others).delete()
    rows("core.Club").filter(pk__in=others).delete()
    rows("core.Club").filter(pk=club).update(is_shown=bool(others))


def _make_people(rows: Any, chain: list[Any]) -> None:
    rolls = [
        Roll(
            rows("seasons.Member").filter(season=season.pk),
            rows("core.AuditEntry").filter(competition=season.pk),
        )
        for season in chain
    ]
    careers: list[list[tuple[Roll, Any]]] = []
    career_of: dict[int, list[tuple[Roll, Any]]] = {}
    for earlier, roll in zip([None, *rolls], rolls, strict=False):
        before = {new.pk: old.pk for old, new in carried_over(earlier, roll)} if earlier else {}
        for member in sorted(roll.members, key=lambda each: each.namesake):
            if member.pk not in before:
                careers.append([])
            career_of[member.pk] = (
                career_of[before[member.pk]] if member.pk in before else careers[-1]
            )
            career_of[member.pk].append((roll, member))
    namesakes: Counter[str] = Counter()
    for career in careers:
        roll, latest = career[-1]
        namesakes[latest.name] += 1
        person = rows("seasons.Person").create(
            club_id=chain[0].club_id,
            name=latest.name,
            namesake=namesakes[latest.name],
            is_erased=roll.is_erased(latest),
        )
        rows("seasons.Member").filter(pk__in=[each.pk for _, each in career]).update(person=person)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0007_clubs")]

    operations = [
        migrations.RunPython(join_chains, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="member",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="members",
                to="seasons.person",
            ),
        ),
    ]
