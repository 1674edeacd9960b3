"""Addresses of imports and downloads."""

from django.urls import path

from tournaments.core.models import Role
from tournaments.core.pages import page
from tournaments.registration.models import Event
from tournaments.seasons.models import Season

from . import views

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
    path("competitions/<slug:slug>/import/<slug:token>/", views.preview, name="preview"),
    path("events/<slug:slug>/entrants.<slug:format>", views.entrants, name="entrants"),
    path("competitions/<slug:slug>/standings.<slug:format>", views.standings, name="standings"),
]
