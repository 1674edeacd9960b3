"""Addresses for carrying a competition."""

from django.urls import include, path

from . import views

app_name = "transfers"

of_a_competition = [
    path("", views.overview, name="overview"),
    path("to-run", views.download, {"is_lent": True}, name="lent"),
    path("to-read", views.download, {"is_lent": False}, name="copy"),
    path("bring-in/", views.bring_back, name="bring-back"),
    path("take-back/", views.take_back, name="take-back"),
    path("remove/", views.remove_copy, name="remove"),
]

urlpatterns = [
    path("bring-in/", views.bring_in, name="bring-in"),
    path("competitions/<slug:slug>/carry/", include(of_a_competition)),
]
