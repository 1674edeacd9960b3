from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from tournaments.core.models.competitions import new_token


def tell_apart(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    competitions = apps.get_model("core", "Competition").objects.using(
        schema_editor.connection.alias
    )
    for pk in list(competitions.values_list("pk", flat=True)):
        competitions.filter(pk=pk).update(identity=new_token())


class Migration(migrations.Migration):
    dependencies = [("core", "0006_clubs")]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="frozen_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="competition",
            name="run_at",
            field=models.CharField(blank=True, editable=False, max_length=120),
        ),
        migrations.AddField(
            model_name="competition",
            name="identity",
            field=models.CharField(default="", editable=False, max_length=32),
        ),
        migrations.RunPython(tell_apart, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="competition",
            name="identity",
            field=models.CharField(default=new_token, editable=False, max_length=32, unique=True),
        ),
    ]
