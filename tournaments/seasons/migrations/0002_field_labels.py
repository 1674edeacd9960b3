from django.db import migrations, models

import tournaments.seasons.models.club


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="gamekind",
            name="high_wins",
            field=models.BooleanField(default=False, verbose_name="The highest score wins"),
        ),
        migrations.AlterField(
            model_name="member",
            name="is_active",
            field=models.BooleanField(default=True, verbose_name="Still plays"),
        ),
        migrations.AlterField(
            model_name="member",
            name="is_guest",
            field=models.BooleanField(default=False, verbose_name="A guest, with no rank"),
        ),
        migrations.AlterField(
            model_name="season",
            name="best_games",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="Best games that count for each player"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="by_average",
            field=models.BooleanField(default=False, verbose_name="Average points a game"),
        ),
        migrations.AlterField(
            model_name="season",
            name="minimum_games",
            field=models.PositiveSmallIntegerField(
                default=1, verbose_name="Fewest games for a rank"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="scales",
            field=models.JSONField(
                default=tournaments.seasons.models.club.default_scales,
                verbose_name="Points by place",
            ),
        ),
    ]
