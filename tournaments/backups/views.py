"""The owner's pages of backups."""

from pathlib import Path

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from tournaments.core import access
from tournaments.core.actions import Refusal
from tournaments.core.forms import MAX_UPLOAD_MB, UploadField
from tournaments.core.models import Competition, User
from tournaments.core.pages import acknowledge, form_page, posted
from tournaments.core.services import accounts
from tournaments.core.views.accounts import owner_only

from . import archive, preview, restoring, snapshots, tables, uploads


class UploadForm(forms.Form):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)
        advice = _("Up to %(limit)s MB. Copy a larger one into %(folder)s, and reload this page.")
        self.advice = advice % {"limit": MAX_UPLOAD_MB, "folder": snapshots.folder()}
        self.fields["file"] = UploadField(
            MAX_UPLOAD_MB * 2**20, self.advice, label=_("Backup file")
        )


@owner_only
def backup_list(request: HttpRequest) -> HttpResponse:
    _use_local_time()
    form = UploadForm(request)

    def upload() -> HttpResponse:
        path = uploads.keep(form.cleaned_data["file"].read())
        try:
            archive.read(path)
        except Refusal:
            path.unlink(missing_ok=True)
            raise
        return redirect("backups:restore", path.name)

    context = {
        "snapshots": snapshots.stored(),
        "others": snapshots.other_files(),
        "keep": snapshots.KEEP,
    }
    return form_page(request, form, upload, "backups/list.html", **context)


@owner_only
def download_now(request: HttpRequest) -> HttpResponse:
    _use_local_time()
    name = f"cccj-{timezone.localtime():%Y-%m-%d-%H%M}.cccj"
    content = tables.pack(connection)
    snapshots.note_download()
    return _download(name, content)


@owner_only
def download(request: HttpRequest, name: str) -> HttpResponse:
    for snapshot in snapshots.stored():
        if snapshot.path.name == name:
            return _download(name, snapshot.path.read_bytes())
    raise Http404


@owner_only
def restore(request: HttpRequest, name: str) -> HttpResponse:
    _use_local_time()
    try:
        path = _restorable(name)
        backup, shown = archive.read(path), restoring.fingerprint()
        context = {"preview": preview.of(backup), "made_at": backup.made_at, "shown": shown}
    except Refusal as refusal:
        return acknowledge(request, "refused", refusal.message, reverse("backups:list"))
    form = forms.Form(posted(request))

    def save() -> HttpResponse:
        restoring.restore(backup, replace=True, shown=request.POST.get("shown", ""))
        if path.suffix == uploads.SUFFIX:
            path.unlink(missing_ok=True)
        return _after_restoring(request)

    return form_page(
        request,
        form,
        save,
        "backups/restore.html",
        title=_("Restore this backup?"),
        verb=_("Replace everything with this backup"),
        style="danger",
        back=reverse("backups:list"),
        **context,
    )


def _use_local_time() -> None:
    """A site has no zone of its own, so this is its newest competition's."""
    if newest := Competition.objects.order_by("pk").last():
        timezone.activate(newest.zone)


def _restorable(name: str) -> Path:
    automatic = [snapshot.path for snapshot in snapshots.stored()]
    for path in [*automatic, *snapshots.other_files(), *uploads.waiting()]:
        if path.name == name:
            return path
    raise Refusal("no-backup", _("That file is no longer here. Nothing was changed."))


def _after_restoring(request: HttpRequest) -> HttpResponse:
    """The backup's owner may have a password that nobody here knows, or none."""
    was = access.account(request)
    is_same = was and User.objects.filter(pk=was.pk, password=was.password, is_owner=True).exists()
    if not is_same:
        logout(request)
    messages.success(request, _("Restored. What was here before is among the automatic backups."))
    return redirect("backups:list" if is_same else accounts.owner_link())


def _download(name: str, content: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, "application/octet-stream", headers=headers)
