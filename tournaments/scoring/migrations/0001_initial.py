from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("core", "0002_log_codes")]

    operations = [
        migrations.CreateModel(
            "Sheet",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey("core.competition", models.CASCADE, related_name="sheets"),
                ),
            ],
        ),
    ]
