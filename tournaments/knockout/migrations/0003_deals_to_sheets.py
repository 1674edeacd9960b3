"""A table's deals move to its sheet. They keep their ids, which addresses carry."""

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    deals = apps.get_model("scoring", "Deal").objects.using(database)
    records = apps.get_model("records", "Record").objects.using(database)
    for old in apps.get_model("knockout", "Deal").objects.using(database).select_related("table"):
        deals.create(
            pk=old.pk,
            sheet_id=old.table.sheet_id,
            number=old.number,
            state=old.state,
            result={"order": old.order, "players": old.players},
            record_id=old.record_id,
            entered_by=old.entered_by,
            entered_at=old.entered_at,
        )
        if old.record_id:
            records.filter(pk=old.record_id).update(people=old.players)
    keys = apps.get_model("core", "RetryKey").objects.using(database)
    for key in keys.filter(answer__model="knockout.Deal"):
        key.answer["model"] = "scoring.Deal"
        key.save()
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [deals.model]):
        editor.execute(statement)
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [("knockout", "0002_formats_and_sheets"), ("scoring", "0002_deal")]

    operations = [migrations.RunPython(move), migrations.DeleteModel("Deal")]
