from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0002_log_codes")]

    operations = [
        migrations.RemoveField("competition", "version"),
        migrations.AddField(
            "competition", "revision", models.BigIntegerField(default=0, editable=False)
        ),
        migrations.AddField(
            "competition", "table_revisions", models.JSONField(default=dict, editable=False)
        ),
    ]
