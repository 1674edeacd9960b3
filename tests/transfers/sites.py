"""Several sites in one test database, which holds the data of one of them at a time."""

import gzip
import json
from contextlib import contextmanager
from io import BytesIO

from django.apps import apps
from django.db import connection, transaction

from tests.people import ORGANISER, consenting, refused
from tournaments.backups import tables
from tournaments.backups.archive import Table
from tournaments.core import cache
from tournaments.core.actions import Actor, Refusal
from tournaments.core.consent import NO_CONSENT
from tournaments.core.models import Competition, User
from tournaments.core.services import staff
from tournaments.registration.models import Entry
from tournaments.registration.services import entries
from tournaments.transfers import file
from tournaments.transfers.services import receiving, sending

OWNER = Actor("olga", ORGANISER.roles, user=User(is_owner=True))


def _models():
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.app_config.name.startswith("tournaments.")]


def everything():
    return {
        model: list(model._base_manager.order_by("pk").values_list(*tables.fields_of(model)))
        for model in _models()
    }


class Elsewhere:
    """Another site, empty at first. It shares the sequences, so that no ids are alike."""

    def __init__(self):
        self.rows = {}

    @contextmanager
    def __call__(self):
        first = _swap(self.rows)
        try:
            yield
        finally:
            self.rows = _swap(first)


@transaction.atomic
def _swap(rows):
    were = everything()
    tables.empty(connection)
    for model, own in rows.items():
        tables.insert(connection, model, Table(list(tables.fields_of(model)), own))
    cache.clear()
    return were


def here(slug="cup"):
    return Competition.objects.get(slug=slug).specific()


def lend(slug="cup", place="The hall"):
    sending.lend(here(slug), ORGANISER, place, None)
    return sending.file_of(here(slug), "https://cards.example.org", is_lent=True).pack()


def copy(slug="cup"):
    return sending.file_of(here(slug), "https://cards.example.org").pack()


def bring_in(data, **options):
    return receiving.receive(file.read(BytesIO(data)), **options)


def enter(name):
    entries.register_at_desk(here(), ORGANISER, Entry(name=name, desk=here().desks.first()))


def names():
    return sorted(here().entries.values_list("name", flat=True))


def is_writable():
    try:
        staff.invite(here(), ORGANISER, "Rihards", "referee")
    except Refusal:
        return False
    return True


def changes_nothing(file, code, **options):
    before = everything()
    with refused(code):
        bring_in(file, **options)
    assert everything() == before


def take_back():
    consenting(lambda consent=NO_CONSENT: sending.take_back(here(), OWNER, consent))


def remove_copy():
    consenting(lambda consent=NO_CONSENT: sending.remove_copy(here(), OWNER, consent))


def tampered(file, change):
    document = json.loads(gzip.decompress(file))
    change(document)
    return gzip.compress(json.dumps(document).encode())


def set_column(document, label, column, value):
    table = document["tables"][label]
    for row in table["rows"]:
        row[table["columns"].index(column)] = value
