"""The owner's page of backups."""

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from tournaments.core.views.accounts import owner_only

from . import archive, snapshots, tables


@owner_only
def backup_list(request: HttpRequest) -> HttpResponse:
    context = {"snapshots": snapshots.stored(), "keep": snapshots.KEEP, "command": settings.COMMAND}
    return render(request, "backups/list.html", context)


@owner_only
def download_now(request: HttpRequest) -> HttpResponse:
    name = f"cccj-{timezone.now():%Y-%m-%d-%H%M}.cccj"
    return _download(name, archive.pack(tables.dump(connection)))


@owner_only
def download(request: HttpRequest, name: str) -> HttpResponse:
    for snapshot in snapshots.stored():
        if snapshot.path.name == name:
            return _download(name, snapshot.path.read_bytes())
    raise Http404


def _download(name: str, content: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, "application/octet-stream", headers=headers)
