"""Every competition gets a club of its own, which the accounts that organise it organise too."""

import re

import django.core.validators
import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

YEARS = re.compile(r"[\s,-]*\b(19|20)\d\d([-–/]\d{2,4})?\b\.?")


def found_clubs(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    competitions, clubs, staff = (
        apps.get_model("core", name).objects.using(editor.connection.alias)
        for name in ("Competition", "Club", "Staff")
    )
    for each in competitions.order_by("pk"):
        club = clubs.create(
            slug=each.slug,
            name=YEARS.sub("", each.name).strip() or each.name,
            language=each.language,
            time_zone=each.time_zone,
        )
        competitions.filter(pk=each.pk).update(club=club)
        organisers = staff.filter(competition=each, role="organiser", revoked_at=None)
        for user, name in dict(organisers.exclude(user=None).values_list("user", "name")).items():
            staff.create(club=club, role="organiser", user_id=user, name=name)
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_desk_addresses"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="is_listed",
            field=models.BooleanField(default=True, verbose_name="listed"),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="competition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="audit_entries",
                to="core.competition",
            ),
        ),
        migrations.AlterField(
            model_name="staff",
            name="competition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="staff",
                to="core.competition",
            ),
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "slug",
                    models.SlugField(
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^new$", "This name is reserved.", inverse_match=True
                            )
                        ],
                        verbose_name="short name for the address",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("lv", "Latviešu"), ("ca", "Català"), ("en", "English")],
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("time_zone", models.CharField(max_length=64, verbose_name="time zone")),
                ("text", models.TextField(blank=True, verbose_name="About the club")),
                ("logo_digest", models.CharField(blank=True, max_length=16)),
                ("has_ratings", models.BooleanField(default=True, verbose_name="Show ratings")),
                ("is_shown", models.BooleanField(default=False)),
                ("is_founded", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(default=0, editable=False)),
                (
                    "joined_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.club",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="auditentry",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="audit_entries",
                to="core.club",
            ),
        ),
        migrations.AddField(
            model_name="competition",
            name="club",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="competitions",
                to="core.club",
            ),
        ),
        migrations.AddField(
            model_name="staff",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="staff",
                to="core.club",
            ),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("club", None), ("competition__isnull", False)),
                    models.Q(("club__isnull", False), ("competition", None), ("role", "organiser")),
                    _connector="OR",
                ),
                name="only_organisers_have_a_whole_club",
            ),
        ),
        migrations.RunPython(found_clubs, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="competition",
            name="club",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="competitions",
                to="core.club",
            ),
        ),
    ]
