"""A kind of game names its rules, and a game that is scored on the pad has a sheet."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    kinds = apps.get_model("seasons", "GameKind").objects.using(database)
    kinds.filter(is_cors=True).update(rules_key="cors")
    sheets = apps.get_model("scoring", "Sheet").objects.using(database)
    games = apps.get_model("seasons", "Game").objects.using(database)
    for game in games.filter(has_pad=True).select_related("timba"):
        game.sheet = sheets.create(competition_id=game.timba.season_id)
        game.save(update_fields=["sheet"])
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_field_labels"), ("scoring", "0001_initial")]

    operations = [
        migrations.AddField("gamekind", "rules_key", models.CharField(blank=True, max_length=20)),
        migrations.AddField(
            "game",
            "sheet",
            models.OneToOneField(
                "scoring.sheet", models.CASCADE, blank=True, null=True, related_name="game"
            ),
        ),
        migrations.RunPython(fill),
        migrations.RemoveField("gamekind", "is_cors"),
        migrations.RemoveField("game", "has_pad"),
    ]
