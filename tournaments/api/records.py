"""Recorded deals, as the public may see them."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Schema

import games
from tournaments.records.models import Record


class RecordOut(Schema):
    id: int
    text: str = Field(description="In the notation that `cccj score` reads.")


def public_records(ids: QuerySet[Any, Any]) -> list[RecordOut]:
    """As on the replay page: a referee's notes and an illegal record are for the staff."""
    verdicts = {
        record.pk: games.check(record.text)
        for record in Record.objects.filter(pk__in=ids).order_by("pk")
    }
    return [
        RecordOut(id=pk, text=str(replace(verdict.record, notes=())))
        for pk, verdict in verdicts.items()
        if verdict.record and not verdict.fault
    ]
