"""Every address of the site, with every name in the database at its most awkward."""

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from tests.access import TABLES, sample_urls
from tests.people import account_client
from tournaments.core.actions import touch
from tournaments.core.models import Competition

AWKWARD = "=1+1\"'><script>{{x}}%s\r\nBcc: "
TYPED = {"name", "username", "venue", "announcement", "reason", "note", "actor", "entered_by"}


def rename_everything():
    for model in apps.get_models():
        if model.__module__.startswith("tournaments."):
            for name in TYPED & {field.name for field in model._meta.local_fields}:
                unique = Concat(Value(AWKWARD), Cast("pk", CharField()))
                model.objects.update(**{name: unique})
    for competition in Competition.objects.all():
        touch(competition)


@pytest.mark.django_db
@pytest.mark.parametrize("app", TABLES)
def test_no_page_takes_a_name_for_markup(app):
    _, urls = sample_urls(TABLES[app])
    owner = account_client()
    rename_everything()
    for url in urls.values():
        with transaction.atomic():
            response = owner.get(url)
            transaction.set_rollback(True)
        assert response.status_code < 500, url
        if response.get("Content-Type", "").startswith(("text/html", "image/svg")):
            assert b"<script>" not in response.getvalue(), url
