"""Missed deals count as lost, but not at the tables that are confirmed already."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_confirmed_results(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tables = apps.get_model("knockout", "Table").objects.using(schema_editor.connection.alias)
    tables.exclude(confirmed_at=None).update(excuses_absence=True)


class Migration(migrations.Migration):
    dependencies = [
        ("knockout", "0003_deals_to_sheets"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="excuses_absence",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="finished_after",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="finished_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="departure",
            name="kind",
            field=models.CharField(
                choices=[
                    ("withdrew", "Withdrew"),
                    ("disqualified", "Disqualified"),
                    ("out", "Out"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(keep_confirmed_results, migrations.RunPython.noop),
    ]
