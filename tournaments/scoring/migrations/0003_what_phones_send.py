import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def take_arrival_as_played(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    deals = apps.get_model("scoring", "Deal").objects.using(schema_editor.connection.alias)
    deals.update(played_at=models.F("entered_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_revisions"),
        ("scoring", "0002_deal"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="key",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="deal",
            name="obstacle",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="deal",
            name="played_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="deal",
            name="waits_for",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scoring.deal",
            ),
        ),
        migrations.CreateModel(
            name="UnplacedDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entered_by", models.CharField(blank=True, max_length=150)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("obstacle", models.CharField(blank=True, max_length=30)),
                ("table_id", models.BigIntegerField()),
                ("fields", models.JSONField()),
                ("after", models.CharField(blank=True, max_length=64)),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="unplaced_deals",
                        to="core.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(take_arrival_as_played, migrations.RunPython.noop),
    ]
