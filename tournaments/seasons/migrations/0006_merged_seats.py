"""A struck-out game outlasts the merging of two of its players."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("seasons", "0005_known_states")]

    operations = [
        migrations.AddField("seat", "is_duplicate", models.BooleanField(default=False)),
        migrations.RemoveConstraint("seat", "one_seat_for_a_member"),
        migrations.AddConstraint(
            "seat",
            models.UniqueConstraint(
                "game",
                "member",
                condition=models.Q(is_duplicate=False),
                name="one_seat_for_a_member",
            ),
        ),
    ]
