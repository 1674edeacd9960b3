"""The consolation cup, the hall's tables and the referees' notes."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_desk_addresses"),
        ("knockout", "0004_absence_and_reopening"),
        ("registration", "0005_consolation_cup"),
    ]

    operations = [
        migrations.CreateModel(
            name="CupPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("after_stage", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="FormerCupTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table_id", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="KeptTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "players",
                    models.JSONField(
                        default=list, help_text="The entry ids of those at the table."
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("ruling", "Ruling"), ("warning", "Warning")], max_length=10
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500)),
                ("author", models.CharField(max_length=150)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("removed_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["-at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="RefereeTables",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.PositiveSmallIntegerField()),
                ("last", models.PositiveSmallIntegerField()),
            ],
            options={
                "ordering": ["first", "-last", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TableName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.PositiveSmallIntegerField()),
                ("last", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=60)),
            ],
            options={
                "ordering": ["first", "-last", "pk"],
                "abstract": False,
            },
        ),
        migrations.RemoveConstraint(
            model_name="stage",
            name="one_stage_of_a_number",
        ),
        migrations.AddField(
            model_name="seat",
            name="left",
            field=models.CharField(
                blank=True, choices=[("went", "Went"), ("barred", "Barred")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="beside",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="knockout.stage",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="drawn_as",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                models.F("event"),
                models.F("number"),
                condition=models.Q(("beside", None)),
                name="one_stage_of_a_number",
            ),
        ),
        migrations.AddField(
            model_name="cupplayer",
            name="entry",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="registration.entry",
            ),
        ),
        migrations.AddField(
            model_name="formercuptable",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_cup_tables",
                to="registration.event",
            ),
        ),
        migrations.AddField(
            model_name="kepttable",
            name="entry",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="registration.entry",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="entry",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notes",
                to="registration.entry",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notes",
                to="registration.event",
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="table",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="notes",
                to="knockout.table",
            ),
        ),
        migrations.AddField(
            model_name="refereetables",
            name="staff",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.staff"
            ),
        ),
        migrations.AddField(
            model_name="tablename",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="table_names",
                to="registration.event",
            ),
        ),
    ]
