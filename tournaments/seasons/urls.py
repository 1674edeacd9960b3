"""Addresses of a season."""

from django.urls import path

from .views import public

app_name = "seasons"
urlpatterns = [
    path("seasons/new/", public.create, name="create"),
    path("seasons/<slug:slug>/", public.season_page, name="season"),
    path("seasons/<slug:slug>/manage/", public.manage, name="manage"),
]
