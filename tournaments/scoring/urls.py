"""The addresses of a pad, for each kind of competition to put under its tables."""

from django.urls import URLPattern, path

from tournaments.core.models import Competition, Role
from tournaments.core.pages import page

from . import record_views, views


def pad_addresses(model: type[Competition], role: Role) -> list[URLPattern]:
    """They take `slug` and `table_id`."""
    scorers = page(model, role)
    return [
        path("", scorers(views.pad_page), name="pad"),
        path("deals/<int:deal_id>/remove/", scorers(views.remove), name="remove-deal"),
        path("deals/<int:deal_id>/restore/", scorers(views.restore), name="restore-deal"),
        path("deals/<int:deal_id>/resolve/", scorers(views.resolve), name="resolve-dispute"),
        path("records/<int:number>/", scorers(record_views.record), name="record"),
    ]
