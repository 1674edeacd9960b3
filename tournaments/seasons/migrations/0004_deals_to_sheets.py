"""A game's deals and renuncis move to its sheet, and mentions to their records."""

from collections import defaultdict
from itertools import count
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max

STATES = {"standing": "counts", "rival": "disputed", "void": "void"}


def move(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    deals, renuncis, new = rows("seasons.Deal"), rows("seasons.Renunci"), rows("scoring.Deal")
    # Above every old id, so that an address names one row whichever id it carries.
    ids = count(
        1
        + max(each.aggregate(last=Max("pk", default=0))["last"] for each in (deals, renuncis, new))
    )
    moved = {}

    def store(old: Any, **fields: object) -> None:
        deal = new.create(pk=next(ids), sheet_id=old.game.sheet_id, released_id=old.pk, **fields)
        moved[old._meta.label, old.pk] = deal

    for old in deals.select_related("game").order_by("pk"):
        result = {"points": old.points, "queen": old.queen}
        store(
            old, number=old.number, state=STATES[old.state], result=result, record_id=old.record_id
        )

    penalties: dict[int, int] = {}
    last: dict[tuple[int, int], int] = defaultdict(int)
    for old in renuncis.select_related("game", "seat").order_by("pk"):
        last[old.game_id, old.deal_number] += 1
        penalties[old.pk] = penalties.get(old.rival_of_id, last[old.game_id, old.deal_number])
        state = "disputed" if old.rival_of_id else "void" if old.is_void else "counts"
        result = {"seat": old.seat.number, "was_false": old.was_false}
        store(old, number=old.deal_number, penalty=penalties[old.pk], state=state, result=result)

    people = defaultdict(list)
    for record, member in (
        rows("seasons.Mention").order_by("position").values_list("record", "member")
    ):
        people[record].append(member)
    for record, members in people.items():
        rows("records.Record").filter(pk=record).update(people=members)

    for key in rows("core.RetryKey").filter(answer__model__in=["seasons.Deal", "seasons.Renunci"]):
        deal = moved.get((key.answer["model"], key.answer["pk"]))
        key.answer = {"model": "scoring.Deal", "pk": deal.pk if deal else 0}
        key.save()
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [new.model]):
        editor.execute(statement)
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [("seasons", "0003_sheets"), ("knockout", "0003_deals_to_sheets")]

    operations = [
        migrations.RunPython(move),
        migrations.DeleteModel("Deal"),
        migrations.DeleteModel("Renunci"),
        migrations.DeleteModel("Mention"),
    ]
