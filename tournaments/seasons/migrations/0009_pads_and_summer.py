"""Each game keeps the rules of its pad, and a timba can be a summer tournament."""

import datetime

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_their_rules(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """So far only Cors had a pad."""
    games = apps.get_model("seasons", "Game").objects.using(editor.connection.alias)
    games.exclude(sheet=None).update(rules_key="cors")
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0008_people"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["began_at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="PlannedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("scale", models.CharField(blank=True, max_length=120)),
                ("settings", models.JSONField(blank=True, default=dict)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Programme",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "budget",
                    models.DurationField(
                        default=datetime.timedelta(seconds=32400), verbose_name="Playing time"
                    ),
                ),
                (
                    "last_start",
                    models.DurationField(
                        blank=True, null=True, verbose_name="Last moment to begin a game"
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="a_score_or_a_place",
        ),
        # In two steps, since nobody knows when the stored games were entered.
        migrations.AddField(
            model_name="game", name="entered_at", field=models.DateTimeField(null=True)
        ),
        migrations.AlterField(
            model_name="game",
            name="entered_at",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="rules_key",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="game",
            name="settings",
            field=models.JSONField(blank=True, default=dict, verbose_name="Rules"),
        ),
        migrations.AddField(
            model_name="gamekind",
            name="settings",
            field=models.JSONField(blank=True, default=dict, verbose_name="Rules"),
        ),
        migrations.AddField(
            model_name="seat",
            name="feats",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("score__isnull", False), ("place__isnull", False), _connector="OR"
                ),
                name="a_score_or_a_place",
            ),
        ),
        migrations.AddField(
            model_name="plannedgame",
            name="kind",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="seasons.gamekind",
            ),
        ),
        migrations.AddField(
            model_name="programme",
            name="timba",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="programme",
                to="seasons.timba",
            ),
        ),
        migrations.AddField(
            model_name="plannedgame",
            name="programme",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="planned",
                to="seasons.programme",
            ),
        ),
        migrations.AddField(
            model_name="pause",
            name="programme",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pauses",
                to="seasons.programme",
            ),
        ),
        migrations.RunPython(keep_their_rules, migrations.RunPython.noop),
    ]
