"""Version 1.0.0 did not note the state of a corrected result, and brought it back with none."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STANDING = ["playing", "suspended", "finished", "abandoned"]


def mend(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("seasons", "Game").objects.using(editor.connection.alias)
    games.filter(state="void", struck_from="").update(struck_from="finished")
    for game in list(games.filter(state="").order_by("pk")):
        others = games.filter(timba=game.timba_id, kind=game.kind_id, state="finished")
        was_entered_again = _result(game) in map(_result, others)
        # Counting these would double a game or change a title. A scorer can bring them back.
        if was_entered_again or game.timba.season.status == "finished":
            game.state, game.struck_from = "void", "finished"
        else:
            game.state = "finished"
        game.save()
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


def _result(game: Any) -> set[tuple[int, int | None, int | None]]:
    return set(game.seats.values_list("member", "score", "place"))


class Migration(migrations.Migration):
    dependencies = [("seasons", "0004_deals_to_sheets")]

    operations = [
        migrations.RunPython(mend, migrations.RunPython.noop),
        migrations.AddConstraint(
            "game",
            models.CheckConstraint(
                condition=models.Q(state__in=STANDING)
                | models.Q(state="void", struck_from__in=STANDING),
                name="a_game_has_a_known_state",
            ),
        ),
    ]
