"""A comma is no part of a name's key, so `Bērziņš, Jānis` is a namesake of `Jānis Bērziņš`."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_commas(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("registration", "Entry").objects.using(editor.connection.alias)
    for pk, key in entries.filter(name_key__contains=",").values_list("pk", "name_key"):
        entries.filter(pk=pk).update(name_key=" ".join(sorted(key.replace(",", " ").split())))
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("registration", "0005_consolation_cup")]

    operations = [migrations.RunPython(drop_commas, migrations.RunPython.noop)]
