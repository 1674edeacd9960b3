"""`core` names no app above it. Imports are left to lint-imports, which cannot see strings."""

import re

import pytest
from django.apps import apps
from django.conf import settings

from tournaments.core.models import Competition

ROOT = settings.PROJECT_DIR.parent
ABOVE = {app.label for app in apps.get_app_configs() if app.name.startswith("tournaments.")} - {
    "core"
}


def relations_upwards():
    """The names that lead from a model of core, or from a kind of competition, to an app above."""
    for model in [*apps.get_app_config("core").get_models(), *Competition.__subclasses__()]:
        for relation in model._meta.related_objects:
            if relation.related_model._meta.app_label in ABOVE:
                yield from (relation.name, relation.accessor_name)


def mentions(text):
    app, relation = "|".join(ABOVE), "|".join(relations_upwards())
    patterns = [
        rf"""["'/](?:{app})[:/.][\w{{]""",  # A route, a template's path, or "app.Model".
        rf"{{% load [^%]*\b(?:{app})\b",
        rf"(?:[\w)](?<!contrib)\.|__)(?:{relation})\b",
        rf"(?:\b|(?<=__))(?:{relation})__",
        rf"""\b(?:filter|exclude|get|Q|Count|\w+_related|[gh]\w+attr)\([^)]*(?<![\w.])(?:{relation})["'=]""",
    ]
    return re.findall("|".join(patterns), text)


@pytest.mark.parametrize(
    "line",
    [
        'reverse("seasons:season")',
        "{% url 'knockout:event' slug %}",
        '{% include "live/head.html" %}',
        "{% load knockout %}",
        'models.ForeignKey("registration.Entry")',
        "competition.event.entries",
        "{{ competition.members.count }}",
        "Desk.objects.filter(payment__amount=0)",
        "Competition.objects.filter(season=None)",
        'competitions.select_related("event")',
    ],
)
def test_the_check_finds_a_planted_mention(line):
    assert mentions(line)


def test_core_names_no_app_above_it():
    files = [*ROOT.glob("tournaments/core/**/*.py"), *ROOT.glob("templates/core/**/*.*")]
    found = {
        str(path.relative_to(ROOT)): mentions(path.read_text("utf-8"))
        for path in files
        if "migrations" not in path.parts
    }
    assert found
    assert {path: names for path, names in found.items() if names} == {}
