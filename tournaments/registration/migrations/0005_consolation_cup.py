"""An event can have a consolation cup."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("registration", "0004_what_players_know"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="has_cup",
            field=models.BooleanField(default=False, verbose_name="consolation cup"),
        ),
    ]
