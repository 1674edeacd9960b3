"""Which rows are a competition's own, and so travel with it."""

from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Model, QuerySet

from tournaments.backups import tables
from tournaments.backups.archive import Table
from tournaments.core.models import Competition

Row = dict[str, Any]
Rows = dict[str, list[Row]]  # By the label of their model.

# Each model with its way to the competition, after the models on that way. Accounts, jobs, retry
# keys, unplaced deals, and what can undo an import or a merge, stay on their site.
CARRIED = {
    "core.competition": "pk",
    "core.desk": "competition",
    "core.staff": "competition",
    "core.auditentry": "competition",
    "records.record": "competition",
    "scoring.sheet": "competition",
    "scoring.deal": "sheet__competition",
    "registration.event": "pk",
    "registration.entry": "event",
    "registration.release": "event",
    "registration.message": "event",
    "registration.payment": "event",
    "registration.handover": "event",
    "registration.lastmail": "entry__event",
    "registration.invitee": "entry__event",
    "publicity.text": "event",
    "publicity.sponsor": "event",
    "publicity.picture": "event",
    "knockout.stage": "event",
    "knockout.pause": "stage__event",
    "knockout.table": "stage__event",
    "knockout.seat": "stage__event",
    "knockout.tiebreak": "table__stage__event",
    "knockout.departure": "entry__event",
    "knockout.ruling": "entry__event",
    "knockout.cupplayer": "entry__event",
    "knockout.kepttable": "entry__event",
    "knockout.tablename": "event",
    "knockout.refereetables": "staff__competition",
    "knockout.note": "event",
    "seasons.season": "pk",
    "seasons.member": "season",
    "seasons.gamekind": "season",
    "seasons.timba": "season",
    "seasons.timba_present": "timba__season",
    "seasons.game": "timba__season",
    "seasons.seat": "game__timba__season",
    "seasons.programme": "timba__season",
    "seasons.pause": "programme__timba__season",
    "seasons.plannedgame": "programme__timba__season",
}
# Of these, the rows that lead to an account stay with it.
OF_AN_ACCOUNT = {"core.staff": "user", "knockout.refereetables": "staff__user"}
# These belong to the club. A file has them for a site that lacks them, and overwrites none.
OF_THE_CLUB = {"core.club": "competitions", "seasons.person": "members__season"}

# Columns that mean something on one site only, with the value that a file has for them. A site
# keeps its own, so no file can tie a competition to another, to a club or to an account.
OF_THE_SITE: dict[str, Row] = {
    "core.competition": {"revision": 0, "table_revisions": {}},
    "core.club": {"joined_to_id": None, "logo_digest": "", "text": "", "revision": 0},
    "core.staff": {"user_id": None, "club_id": None},
    "core.auditentry": {"club_id": None},
    "scoring.deal": {"released_id": None},
    "registration.event": {"series": ""},
    "registration.invitee": {"last_invited_to_id": None},
    "seasons.season": {"previous_id": None, "closed_version": 0},
    "seasons.person": {"former_ids": []},
}


def model_of(label: str) -> type[Model]:
    return apps.get_model(label)


def key_of(label: str) -> str:
    return model_of(label)._meta.pk.attname


def own_rows(label: str, competition_id: int) -> QuerySet[Any]:
    way = (CARRIED | OF_THE_CLUB)[label]
    rows = model_of(label)._base_manager.filter(**{way: competition_id}).order_by("pk")
    return rows.filter(**{OF_AN_ACCOUNT[label]: None}) if label in OF_AN_ACCOUNT else rows


def read(competition: Competition) -> Rows:
    return {
        label: [
            row | OF_THE_SITE.get(label, {})
            for row in own_rows(label, competition.pk).values(*tables.fields_of(model_of(label)))
        ]
        for label in CARRIED | OF_THE_CLUB
    }


def keep_the_sites_own(rows: Rows, competition_id: int) -> None:
    """Give arriving rows the values that this site has for them."""
    for label in OF_THE_SITE.keys() & CARRIED:
        blank, key = OF_THE_SITE[label], key_of(label)
        here = {row[key]: row for row in own_rows(label, competition_id).values(key, *blank)}
        for row in rows[label]:
            row.update(here.get(row[key], blank))


def replace(rows: Rows, competition_id: int) -> None:
    """Delete without cascading: what stays on the site finds its rows again, by the same ids."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for label in reversed(CARRIED):
            own, arguments = own_rows(label, competition_id).values("pk").query.sql_with_params()
            meta = model_of(label)._meta
            column = quote(str(meta.pk.column))
            cursor.execute(
                f"DELETE FROM {quote(meta.db_table)} WHERE {column} IN ({own})", arguments
            )
    for label in CARRIED:
        tables.insert(connection, model_of(label), as_table(label, rows[label]))
    connection.check_constraints()


def as_table(label: str, rows: list[Row]) -> Table:
    columns = list(tables.fields_of(model_of(label)))
    return Table(columns, [[row[column] for column in columns] for row in rows])
