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

from .contents import CARRIED, Row, Rows, key_of, model_of

Pairs = dict[str, dict[int, int]]  # By the label of the model that numbers the rows.
Translate = Callable[[str, int], int]

HIGHEST_KEPT = 2**31  # So that no file can use up a site's ids.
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


def for_this_site(
    rows: Rows, last_ids: dict[str, int], known: Pairs
) -> tuple[Rows, dict[str, Any]]:
    """A file's rows with this site's ids, and the pairs to store. Nobody else may be writing."""
    _check_keys_stay_inside(rows)
    pairs, mentioned = dict(known), _mentioned(rows)
    for label in last_ids.keys() & CARRIED:
        mentioned[label].add(last_ids[label])
    for label, wanted in mentioned.items():
        last_used = _last_used(label)
        pairs[label] = extend(pairs.get(label, {}), wanted, last_used)
        if (last := max(pairs[label].values())) > last_used:
            _use_up_to(label, last)
    return _translated(rows, lambda label, pk: pairs[label][pk]), _storable(pairs)


def last_in_files(stored: dict[str, Any]) -> dict[str, int]:
    return {label: max(pairs) for label, pairs in loaded(stored).items()}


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


def _check_keys_stay_inside(rows: Rows) -> None:
    """The log may name a row of another competition, so a paired id is no proof of being ours."""
    own = {label: {row[key_of(label)] for row in rows[label]} for label in CARRIED}
    for label in CARRIED:
        for name, target in _key_columns(label).items():
            if {row[name] for row in rows[label]} - own[target] - {None}:
                raise ValueError(f"{label}.{name} leads out of the file.")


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
    return {name: entries(row[name]) for name in ENTRY_LISTS.get(label, ())}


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
