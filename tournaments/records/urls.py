"""The addresses of the checker, the recorder and replays."""

from django.urls import path

from . import views

app_name = "records"
urlpatterns = [
    path("records/", views.check, name="check"),
    path("records/tap/", views.tap, name="tap"),
    path("records/advice", views.advice, name="advice"),
    path("records/<slug:slug>/<int:record_id>/", views.replay, name="replay"),
]
