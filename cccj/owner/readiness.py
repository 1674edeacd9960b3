"""Whether the site is ready for the day: what it can check, and what only its owner can."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from cccj.phones import Phones
from tournaments.backups import snapshots
from tournaments.core import addresses, disk
from tournaments.printing import pdf

FRESH_BACKUP = timedelta(days=1)


class Check(NamedTuple):
    title: str
    is_ready: bool | None  # None if the site cannot tell.
    findings: list[str]
    page: str = ""  # Where to mend it.


def checks(platform: str) -> list[Check]:
    of_any_site = [_disk(), _backup(), _papers()]
    if settings.IS_HOSTED:
        return [Check(_("Address"), True, [settings.SITE_URL]), *of_any_site]
    phones = Phones.running
    return [_address(phones), _firewall(phones, platform), *of_any_site, _sleep(platform)]


def _address(phones: Phones | None) -> Check:
    address = addresses.site() or (phones.address if phones else "")
    if phones and phones.is_open and not address:
        problem = phones.problem or _(
            "This computer is on no network. Join the Wi-Fi that the phones use."
        )
    elif not (address and addresses.reaches_phones(address)):
        problem = _("Phones are shut out. Only this computer can open the site.")
    elif phones and phones.former_address:
        problem = _("The address was %(address)s. Codes that were printed with it do not work now.")
        problem %= {"address": phones.former_address}
    else:
        return Check(
            _("Address"), True, [_("Phones reach it at %(address)s") % {"address": address}]
        )
    return Check(_("Address"), False, [problem], reverse("owner:site"))


def _firewall(phones: Phones | None, platform: str) -> Check:
    if phones and phones.last_visit:
        return Check(_("Firewall and Wi-Fi"), True, [_("A phone has got through.")])
    if platform == "win32":
        advice = _(
            "If Windows asks about Python, allow it on private and public networks. If you once "
            "said no, tick Python under Windows Security → Firewall → Allow an app."
        )
    elif platform == "darwin":
        advice = _(
            "If macOS asks whether Python may accept connections, allow it. If you once said no, "
            "change that under System Settings → Network → Firewall → Options."
        )
    else:
        advice = _("If a firewall is on, allow the site's port in its settings.")
    findings = [
        _("No phone has got through yet."),
        advice,
        _("A guest Wi-Fi often keeps devices apart. Use your own router, or a phone's hotspot."),
    ]
    return Check(_("Firewall and Wi-Fi"), False, findings, reverse("owner:site"))


def _disk() -> Check:
    state = disk.state()
    findings = [_("Free space: %(size)s.") % {"size": filesizeformat(state.free_bytes)}]
    if not state.takes_writes:
        findings.append(_("The server's disk is full or read-only."))
    elif state.is_low:
        findings.append(_("Make room before the day, or results may not be saved."))
    return Check(_("Disk"), state.takes_writes and not state.is_low, findings)


def _backup() -> Check:
    """An automatic one is on the same disk, so only a downloaded one counts."""
    downloaded_at = snapshots.last_download()
    findings = [
        _("Time since the last automatic backup: %(time)s.") % {"time": timesince(each.taken_at)}
        for each in snapshots.stored()[:1]
    ]
    if downloaded_at:
        since = _("Time since a backup was downloaded: %(time)s.")
        findings.append(since % {"time": timesince(downloaded_at)})
    if downloaded_at and timezone.now() - downloaded_at < FRESH_BACKUP:
        return Check(_("Backups"), True, findings)
    findings.append(_("Download a backup, and keep it on a memory stick or another device."))
    return Check(_("Backups"), False, findings, reverse("backups:list"))


def _papers() -> Check:
    if pdf.is_available():
        return Check("PDF", True, [_("Papers open as PDF files.")])
    finding = _(
        "The Pango library is missing, so papers open as pages to print from the browser. "
        "That is enough for the day: try printing one."
    )
    return Check("PDF", None, [finding])


def _sleep(platform: str) -> Check:
    if platform == "win32":
        advice = _("Under Settings → System → Power, set the screen and sleep to Never.")
    elif platform == "darwin":
        advice = _("Under System Settings → Lock Screen, set the display never to turn off.")
    else:
        advice = _("In the power settings, turn off automatic suspend and screen blanking.")
    why = _("While the laptop sleeps, the site stops. Plug it in, and leave its lid open.")
    return Check(_("Sleep"), None, [why, advice])
