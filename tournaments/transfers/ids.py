"""Translating ids between a site and the files.

Each site has data of its own, so a row has one id in all files and another on each site. A site
remembers the pairs, so addresses that hold an id are the same after the competition's return.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import count, takewhile
from typing import Any

from django.db import connection

from tournaments.backups.tables import fields_of

from .contents import CARRIED, Row, Rows, model_of

Pairs = dict[str, dict[int, int]]  # By the label of the model that numbers the rows.
Translate = Callable[[str, int], int]

# A phone may name any number as its table. That must not use up a site's ids.
HIGHEST_KEPT = 2**31
ENTRY = "registration.entry"
ENTRY_LISTS = {
    "registration.release": ["released", "admitted"],
    "knockout.tiebreak": ["order"],
    "knockout.note": ["players"],
}


def extend(known: dict[int, int], wanted: set[int], last_used: int) -> dict[int, int]:
    """Pair each wanted id, keeping their order, which is the order in which things happened.

    New ones lie above `last_used`, and are unchanged where that allows.
    """
    ordered = sorted(wanted)
    new = ordered[len(list(takewhile(known.__contains__, ordered))) :]
    if not new:
        return known
    last_used = max([last_used, *known.values()])
    are_free = last_used < new[0] and new[-1] < HIGHEST_KEPT
    earlier = {one: other for one, other in known.items() if one < new[0]}
    return earlier | dict(zip(new, new if are_free else count(last_used + 1), strict=False))


def for_a_file(rows: Rows, stored: dict[str, Any]) -> tuple[Rows, dict[str, Any]]:
    """A site's rows with the files' ids, and the pairs to store."""
    pairs = _inverted(loaded(stored))
    for label, wanted in _mentioned(rows).items():
        pairs[label] = extend(pairs.get(label, {}), wanted, 0)
    return _translated(rows, lambda label, pk: pairs[label][pk]), _storable(_inverted(pairs))


def for_this_site(rows: Rows, known: Pairs) -> tuple[Rows, dict[str, Any]]:
    """A file's rows with this site's ids, and the pairs to store. Nobody else may be writing."""
    pairs = dict(known)
    for label, wanted in _mentioned(rows).items():
        last_used = _last_used(label)
        pairs[label] = extend(pairs.get(label, {}), wanted, last_used)
        if (last := max(pairs[label].values())) > last_used:
            _use_up_to(label, last)
    return _translated(rows, lambda label, pk: pairs[label][pk]), _storable(pairs)


def loaded(stored: dict[str, Any]) -> Pairs:
    return {label: dict(pairs) for label, pairs in stored.items()}


def _storable(pairs: Pairs) -> dict[str, Any]:
    return {label: list(each.items()) for label, each in pairs.items()}


def _inverted(pairs: Pairs) -> Pairs:
    return {label: {b: a for a, b in each.items()} for label, each in pairs.items()}


def _mentioned(rows: Rows) -> dict[str, set[int]]:
    """Also those of rows that are gone, which must never come to mean another row."""
    found = defaultdict(set)

    def note(label: str, pk: int) -> int:
        found[label].add(pk)
        return pk

    _translated(rows, note)
    return found


def _translated(rows: Rows, new: Translate) -> Rows:
    is_event = bool(rows["registration.event"])
    translated = dict(rows)
    for label in CARRIED:
        keys = _key_columns(label)
        translated[label] = [
            row
            | {name: new(to, row[name]) for name, to in keys.items() if row[name] is not None}
            | _inner_ids(label, row, new, is_event)
            for row in rows[label]
        ]
    return translated


def _key_columns(label: str) -> dict[str, str]:
    targets = {
        name: field.remote_field.model._meta.label_lower if field.remote_field else label
        for name, field in fields_of(model_of(label)).items()
        if field.primary_key or field.is_relation
    }
    return {name: _numbered_by(target) for name, target in targets.items() if target in CARRIED}


def _numbered_by(label: str) -> str:
    return "core.competition" if CARRIED[label] == "pk" else label


def _inner_ids(label: str, row: Row, new: Translate, is_event: bool) -> Row:
    """The columns that hold ids without being foreign keys."""

    def entries(ids: list[int]) -> list[int]:
        return [new(ENTRY, each) for each in ids]

    match label:
        case "core.auditentry":
            subjects = {name: each.split(":") for name, each in row["subjects"].items()}
            return {
                "subjects": {
                    name: f"{model}:{new(_numbered_by(model), int(pk))}"
                    for name, (model, pk) in subjects.items()
                    if model in CARRIED and pk.isdecimal()
                }
            }
        case "records.record":
            people = ENTRY if is_event else "seasons.member"
            return {"people": [new(people, each) for each in row["people"]]}
        case "scoring.deal" if is_event:
            return {"result": {name: entries(ids) for name, ids in row["result"].items()}}
        case "scoring.unplaceddeal":
            return _of_an_unplaced_deal(row, new, is_event)
        case "knockout.formercuptable":
            return {"table_id": new("knockout.table", row["table_id"])}
    return {name: entries(row[name]) for name in ENTRY_LISTS.get(label, ())}


def _of_an_unplaced_deal(row: Row, new: Translate, is_event: bool) -> Row:
    changed: Row = {
        "table_id": new("knockout.table" if is_event else "seasons.game", row["table_id"])
    }
    if row["after"].startswith("#") and row["after"][1:].isdecimal():
        changed["after"] = f"#{new('scoring.deal', int(row['after'][1:]))}"
    if is_event and "order" in row["fields"]:
        order = [new(ENTRY, int(pk)) for pk in row["fields"]["order"].split(",") if pk.isdecimal()]
        changed["fields"] = row["fields"] | {"order": ",".join(map(str, order))}
    return changed


def _last_used(label: str) -> int:
    """Deleted rows count too: something may still name them."""
    sql = {
        "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
    }
    with connection.cursor() as cursor:
        cursor.execute(sql[connection.vendor], [model_of(label)._meta.db_table])
        return int(cursor.fetchone()[0] or 0)


def _use_up_to(label: str, last: int) -> None:
    table = model_of(label)._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
