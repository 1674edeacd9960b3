from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("records", "0001_initial")]

    operations = [
        migrations.AddField(
            "record",
            "people",
            models.JSONField(default=list, help_text="The id of the person in each seat."),
        ),
    ]
