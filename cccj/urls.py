"""Every app names its own addresses in full."""

from django.urls import include, path

from . import errors

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("", include("tournaments.core.urls")),
    path("", include("tournaments.registration.urls")),
    path("", include("tournaments.publicity.urls")),
    path("", include("tournaments.records.urls")),
    path("", include("tournaments.scoring.urls")),
    path("", include("tournaments.knockout.urls")),
    path("", include("tournaments.seasons.urls")),
    path("", include("tournaments.clubs.urls")),
    path("", include("tournaments.live.urls")),
    path("", include("tournaments.printing.urls")),
    path("", include("tournaments.spreadsheets.urls")),
    path("", include("tournaments.api.urls")),
    path("", include("tournaments.backups.urls")),
    path("", include("tournaments.transfers.urls")),
    path("", include("cccj.owner.urls")),
]
