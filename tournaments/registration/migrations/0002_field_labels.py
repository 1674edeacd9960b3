from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("registration", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="custom_points",
            field=models.JSONField(blank=True, default=dict, verbose_name="points"),
        ),
    ]
