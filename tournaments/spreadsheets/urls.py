"""Addresses of imports and downloads."""

from django.urls import path

from tournaments.core.models import Club, Competition, Role
from tournaments.core.pages import page
from tournaments.registration.models import Event
from tournaments.seasons.models import Season

from . import downloads, views

of_a_competition, of_a_club = page(Competition, Role.ORGANISER), page(Club, Role.ORGANISER)

app_name = "spreadsheets"
urlpatterns = [
    path(
        "events/<slug:slug>/import/",
        page(Event, Role.ORGANISER)(views.upload),
        name="import-entrants",
    ),
    path(
        "seasons/<slug:slug>/import/",
        page(Season, Role.ORGANISER)(views.upload),
        name="import-results",
    ),
    path(
        "competitions/<slug:slug>/import/<slug:token>/",
        of_a_competition(views.preview),
        name="preview",
    ),
    path(
        "competitions/<slug:slug>/imports/<int:import_id>/undo/",
        of_a_competition(views.undo),
        name="undo",
    ),
    path("clubs/<slug:slug>/import/", of_a_club(views.upload), name="import-history"),
    path(
        "clubs/<slug:slug>/import/<slug:token>/", of_a_club(views.preview), name="preview-history"
    ),
    path(
        "clubs/<slug:slug>/imports/<int:import_id>/undo/",
        of_a_club(views.undo),
        name="undo-history",
    ),
    path("events/<slug:slug>/entrants.<slug:format>", downloads.entrants, name="entrants"),
    path("seasons/<slug:slug>/games.<slug:format>", downloads.results, name="results"),
    path("seasons/<slug:slug>/table.<slug:format>", downloads.results_table, name="results-table"),
    path("competitions/<slug:slug>/standings.<slug:format>", downloads.standings, name="standings"),
]
