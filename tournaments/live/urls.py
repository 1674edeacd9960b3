"""Addresses that the scripts of an open page ask."""

from django.urls import path

from . import views

app_name = "live"
urlpatterns = [
    path("live/csrf-token", views.csrf_token, name="token"),
    path("live/<slug:slug>/", views.news, name="news"),
]
