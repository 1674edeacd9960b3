import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_revisions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="retrykey",
            name="competition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="core.competition",
            ),
        ),
    ]
