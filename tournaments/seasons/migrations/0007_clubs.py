"""People, who belong to a club and are members of its seasons."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_clubs"),
        ("seasons", "0006_merged_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="initials",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="season",
            name="closed_version",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("namesake", models.PositiveSmallIntegerField(default=1)),
                ("initials", models.CharField(blank=True, max_length=30)),
                ("former_ids", models.JSONField(default=list)),
                ("is_erased", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="core.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PastTitle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("year", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=120)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="past_titles",
                        to="seasons.person",
                    ),
                ),
            ],
            options={
                "ordering": ["year", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Merger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("had_initials", models.BooleanField(default=False)),
                ("seasons", models.JSONField(default=list)),
                ("past_titles", models.JSONField(default=list)),
                ("was_first", models.BooleanField(default=False)),
                ("former_ids", models.JSONField(default=list)),
                ("earlier", models.JSONField(default=list)),
                ("mentions", models.JSONField(default=list)),
                (
                    "double",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="seasons.person",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mergers",
                        to="seasons.person",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="member",
            name="person",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="members",
                to="seasons.person",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                models.F("season"), models.F("person"), name="a_person_is_listed_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(
                models.F("club"),
                models.F("name"),
                models.F("namesake"),
                name="a_clubs_namesakes_differ",
            ),
        ),
    ]
