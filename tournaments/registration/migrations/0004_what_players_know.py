from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATUSES = {"registered": "placed", "waiting": "waiting"}


def bring_entries_up_to_date(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("registration", "Entry").objects.using(database)
    # Nobody could be told of a place.
    entries.filter(state="waiting").exclude(erased_at=None).update(
        state="cancelled", checked_in_at=None
    )
    # Where no mail is still to be sent, players know how things stand.
    unsent = apps.get_model("core", "Job").objects.using(database).filter(task="registration.send")
    busy = unsent.exclude(state="done").values("competition")
    informed = entries.exclude(event__in=busy).filter(state__in=["registered", "waiting"])
    last_mail = apps.get_model("registration", "LastMail")
    last_mail.objects.using(database).bulk_create(
        last_mail(entry_id=pk, status="off" if status == "cancelled" else STATUSES[state])
        for pk, state, status in informed.exclude(email="").values_list(
            "pk", "state", "event__status"
        )
    )


class Migration(migrations.Migration):
    dependencies = [("registration", "0003_publicity_and_mail"), ("core", "0005_desk_addresses")]

    operations = [migrations.RunPython(bring_entries_up_to_date, migrations.RunPython.noop)]
