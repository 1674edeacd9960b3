import django.utils.timezone
from django.db import migrations, models

STATES = [(state, state.title()) for state in ("counts", "disputed", "illegal", "removed", "void")]


class Migration(migrations.Migration):
    dependencies = [("scoring", "0001_initial"), ("records", "0002_people")]

    operations = [
        migrations.CreateModel(
            "Deal",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sheet", models.ForeignKey("scoring.sheet", models.CASCADE, related_name="deals")),
                ("number", models.PositiveSmallIntegerField()),
                ("penalty", models.PositiveSmallIntegerField(default=0)),
                ("state", models.CharField(choices=STATES, default="counts", max_length=10)),
                ("result", models.JSONField(verbose_name="result")),
                (
                    "record",
                    models.ForeignKey(
                        "records.record", models.SET_NULL, blank=True, null=True, related_name="+"
                    ),
                ),
                ("entered_by", models.CharField(blank=True, max_length=150)),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("released_id", models.BigIntegerField(blank=True, null=True)),
            ],
            options={
                "ordering": ["number", "penalty", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        "sheet",
                        "number",
                        "penalty",
                        condition=models.Q(state="counts"),
                        name="one_result_counts",
                    )
                ],
            },
        ),
    ]
