"""Addresses of the backups."""

from django.urls import path

from . import views

app_name = "backups"

urlpatterns = [
    path("backups/", views.backup_list, name="list"),
    path("backups/now", views.download_now, name="now"),
    path("backups/<str:name>/restore/", views.restore, name="restore"),
    path("backups/<str:name>", views.download, name="download"),
]
