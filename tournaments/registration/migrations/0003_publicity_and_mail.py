import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tournaments.core.models.competitions


class Migration(migrations.Migration):
    dependencies = [
        ("registration", "0002_field_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="state_on_arrival",
            field=models.CharField(
                blank=True,
                choices=[
                    ("registered", "Registered"),
                    ("waiting", "On the waiting list"),
                    ("cancelled", "Cancelled"),
                    ("released", "Did not come"),
                    ("merged", "Merged"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="address",
            field=models.CharField(blank=True, max_length=200, verbose_name="address"),
        ),
        migrations.AddField(
            model_name="event",
            name="contact_email",
            field=models.EmailField(blank=True, max_length=254, verbose_name="email"),
        ),
        migrations.AddField(
            model_name="event",
            name="contact_name",
            field=models.CharField(blank=True, max_length=100, verbose_name="contact person"),
        ),
        migrations.AddField(
            model_name="event",
            name="contact_phone",
            field=models.CharField(blank=True, max_length=30, verbose_name="phone"),
        ),
        migrations.AddField(
            model_name="event",
            name="keeps_contacts_days",
            field=models.PositiveSmallIntegerField(
                blank=True,
                choices=[
                    (7, "A week after the tournament"),
                    (30, "30 days after the tournament"),
                    (90, "90 days after the tournament"),
                    (365, "A year after the tournament"),
                ],
                null=True,
                verbose_name="erase emails and phone numbers",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="map_link",
            field=models.URLField(blank=True, max_length=1000, verbose_name="link to a map"),
        ),
        migrations.AddField(
            model_name="event",
            name="series",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.CreateModel(
            name="Invitee",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                (
                    "token",
                    models.CharField(
                        default=tournaments.core.models.competitions.new_token,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitee",
                        to="registration.entry",
                    ),
                ),
                (
                    "last_invited_to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="registration.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LastMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(blank=True, help_text="A `letters.Status`.", max_length=12),
                ),
                (
                    "appointment",
                    models.TextField(blank=True, help_text="As `Event` words it."),
                ),
                ("busy_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="last_mail",
                        to="registration.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        choices=[
                            ("everybody", "Everybody"),
                            ("placed", "Those who have a place"),
                            ("unpaid", "Those who have not paid"),
                            ("waiting", "The waiting list"),
                            ("finalists", "The finalists"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("lv", "Latviešu"), ("ca", "Català"), ("en", "English")],
                        help_text="Only its readers get it.",
                        max_length=2,
                    ),
                ),
                ("subject", models.CharField(max_length=150)),
                ("body", models.TextField()),
                ("author", models.CharField(blank=True, max_length=150)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("recipients", models.PositiveIntegerField(default=0)),
                ("sent", models.PositiveIntegerField(default=0)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="registration.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
