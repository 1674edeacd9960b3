"""The addresses of a pad, for each kind of competition to put under its tables."""

from django.urls import URLPattern, path

from tournaments.core.asking import asking_button
from tournaments.core.models import Competition, Role
from tournaments.core.pages import button, page

from . import offline, record_views, views
from .revoked import also_from_revoked
from .services import keeping


def pad_addresses(model: type[Competition], role: Role) -> list[URLPattern]:
    """They take `slug` and `table_id`."""
    scorers = page(model, role)
    return [
        path("", also_from_revoked(scorers(views.pad_page)), name="pad"),
        path("deals/<int:deal_id>/remove/", scorers(views.remove), name="remove-deal"),
        path("deals/<int:deal_id>/restore/", scorers(views.restore), name="restore-deal"),
        path("deals/<int:deal_id>/resolve/", scorers(views.resolve), name="resolve-dispute"),
        path("records/<int:number>/", scorers(record_views.record), name="record"),
    ]


app_name = "scoring"
urlpatterns = [
    path("worker.js", offline.worker, name="worker"),
    path("no-network/", offline.no_network, name="no-network"),
    path("competitions/<slug:slug>/manifest.json", offline.manifest, name="manifest"),
    path(
        "competitions/<slug:slug>/unplaced/<int:unplaced_id>/place/",
        button(Competition, keeping.place_again, Role.ORGANISER),
        name="place-again",
    ),
    path(
        "competitions/<slug:slug>/unplaced/<int:unplaced_id>/set-aside/",
        asking_button(Competition, keeping.set_aside, Role.ORGANISER),
        name="set-aside",
    ),
]
