"""A stage names its format, and a table has a sheet."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    stages = apps.get_model("knockout", "Stage").objects.using(database)
    stages.filter(advance=1).update(format_key="final")
    sheets = apps.get_model("scoring", "Sheet").objects.using(database)
    for table in (
        apps.get_model("knockout", "Table").objects.using(database).select_related("stage")
    ):
        table.sheet = sheets.create(competition_id=table.stage.event_id)
        table.save(update_fields=["sheet"])
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [("knockout", "0001_initial"), ("scoring", "0001_initial")]

    operations = [
        migrations.AddField(
            "stage", "format_key", models.CharField(default="ordinary", max_length=20)
        ),
        migrations.AddField(
            "table",
            "sheet",
            models.OneToOneField("scoring.sheet", models.CASCADE, null=True, related_name="table"),
        ),
        migrations.RunPython(fill),
        migrations.AlterField(
            "table",
            "sheet",
            models.OneToOneField("scoring.sheet", models.CASCADE, related_name="table"),
        ),
    ]
