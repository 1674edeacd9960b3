"""Which tables a backup holds, as the migrations of its day made them."""

from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]  # An app's label, and the name of one of its migrations.

# Links that sign in to an account, files that are only passing through, and what is derived.
# Sessions, being in no app of ours, stay out too. A backup is read by this list, so only new
# models may join it.
LEFT_OUT = {
    "core.accountlink",
    "printing.pack",
    "printing.part",
    "spreadsheets.upload",
    "clubs.summary",
}


def own_apps() -> set[str]:
    return {app.label for app in apps.get_app_configs() if app.name.startswith("tournaments.")}


def applied(connection: BaseDatabaseWrapper) -> list[Migration]:
    ours = own_apps()
    return sorted(m for m in MigrationRecorder(connection).applied_migrations() if m[0] in ours)


def unknown(migrations: list[Migration]) -> set[Migration]:
    """Those that only a later version has."""
    return set(migrations) - set(MigrationLoader(None).disk_migrations)


def is_behind(connection: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def models_at(migrations: list[Migration]) -> dict[str, type[Model]]:
    """Our models as they were after these migrations, by label."""
    ours = own_apps()
    state = MigrationLoader(None).project_state(migrations)
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.app_label in ours
        and model._meta.label_lower not in LEFT_OUT
        and not model._meta.proxy
    }
