"""Putting a file's competition on this site: all of it, or nothing."""

import dataclasses
from zoneinfo import ZoneInfo

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from tournaments.backups import preview, snapshots, tables
from tournaments.clubs.models import Summary
from tournaments.core.actions import COMMAND_LINE, Refusal, touch
from tournaments.core.consent import Consent
from tournaments.core.digests import digest
from tournaments.core.models import Club, Competition, new_token
from tournaments.core.services.slugs import check_fields, free_slug
from tournaments.registration.models import Event, LastMail
from tournaments.registration.services import contacts, invitations
from tournaments.seasons.models import Season
from tournaments.seasons.services.people import drop_if_unused
from tournaments.spreadsheets.models import Import

from .. import contents, ids, meanwhile
from ..file import CompetitionFile, damaged
from ..models import Custody
from ..people import find_people
from ..succession import Order, compare
from .sending import plan_reminder

# What rows that were not written by cccj raise, on their way in or when they are first read.
UNFIT = (
    AttributeError,
    DataError,
    IntegrityError,
    LookupError,
    ObjectDoesNotExist,
    OverflowError,
    TypeError,
    ValidationError,
    ValueError,
)


def receive(
    file: CompetitionFile,
    *,
    replace: bool | Consent = False,
    slug: str = "",
    only: Competition | None = None,
) -> Competition:
    """`replace` is the owner's leave to lose something, given beforehand or to be asked for.

    `slug` is the address of one that is new here. With `only`, no other is touched.
    """
    try:
        with transaction.atomic():
            tables.keep_writers_out(connection)
            here = Competition.objects.filter(identity=file.competition["identity"]).first()
            if only and (here is None or here.pk != only.pk):
                message = _("This file holds another competition: %(name)s. Nothing was changed.")
                raise Refusal("foreign-file", message % {"name": file.competition["name"]})
            return _update(here, file, replace) if here else _add(file, slug, replace)
    except UNFIT:
        raise damaged() from None


def outcome(competition: Competition) -> str:
    if competition.frozen_at:
        return _("Brought in, as a copy to read: %(name)s.") % {"name": competition}
    return _("Brought in, and now run on this site: %(name)s.") % {"name": competition}


def _add(file: CompetitionFile, slug: str, replace: bool | Consent) -> Competition:
    """It gets a club of its own, since its organisers must reach nothing else here."""
    custody = Custody.of(file.competition["identity"])
    removed = custody.version_of(None)
    if custody.pk and removed != file.version and removed.includes(file.version):
        message = _("This file is older than the copy that was removed from this site.")
        raise Refusal("older-file", message)
    if custody.is_own(file.version):  # Allowed at all, since the other site may be gone for good.
        if not replace:
            raise _own()
        if isinstance(replace, Consent):
            warning = _("If the other site has it too, both can be changed, and never be joined.")
            again = _("This file was written here, for the other site. It will be run here again.")
            replace.require([again, warning])
        file = dataclasses.replace(file, site=custody.came_from)
    custody.is_visitor, custody.ids = True, {}
    slug = slug or file.competition["slug"]
    try:
        Competition._meta.get_field("slug").clean(slug, None)
    except ValidationError as error:
        raise Refusal("invalid", error.messages[0], field="slug") from None
    if other := Competition.objects.filter(slug=slug).first():
        message = _(
            "The address “%(slug)s” belongs to another competition here: %(name)s."
            " Nothing was changed. Give this one another short name."
        )
        raise Refusal("slug-taken", message % {"slug": slug, "name": other}, field="slug")
    [theirs] = file.rows["core.club"]
    club = Club(**{name: theirs[name] for name in ("name", "language", "time_zone")})
    club.slug = free_slug(Club, theirs["slug"], "club")
    check_fields(club)
    club.save()
    site_has = {"club_id": club.pk, "slug": slug, "run_at": file.site}
    return _store(file, custody, club, site_has, is_forked=False)


def _update(here: Competition, file: CompetitionFile, replace: bool | Consent) -> Competition:
    custody = Custody.of(here.identity)
    order = compare(file.version, custody.version_of(here))
    if order is Order.NOT_LATER:
        if digest(file.version) == custody.last_file:
            raise Refusal("same-file", _("This file has been brought in already."))
        if custody.is_own(file.version):
            raise _own()
        message = _("This file is no newer than what this site has. Nothing was changed.")
        raise Refusal("older-file", message)
    is_forked = order is Order.FORKED or not here.frozen_at
    if is_forked:
        _require_leave_to_replace(here, file, replace)
        snapshots.take(snapshots.Occasion.TRANSFER)
    run_at = here.run_at if here.frozen_at and not is_forked else file.site
    site_has = {"club_id": here.club_id, "slug": here.slug, "kind": here.kind, "run_at": run_at}
    custody.ids["core.competition"] = [[file.competition["id"], here.pk]]
    return _store(file, custody, here.club, site_has, is_forked=is_forked)


def _require_leave_to_replace(
    here: Competition, file: CompetitionFile, replace: bool | Consent
) -> None:
    message = _("%(name)s has been run both here and elsewhere, and the two cannot be joined.")
    said = [message % {"name": here}]
    if not file.is_lent:
        said.append(_("The file is only a copy to read, so this site would then be frozen."))
    lost = preview.lost_changes(here, file.rows["core.auditentry"])
    count = _("Changes in its log that are lost: %(number)s") % {"number": len(lost)}
    said.append("\n".join([count, *preview.newest(lost)]))
    if not replace:
        said.insert(1, _("Nothing was changed. The site's owner can replace it with the file."))
        raise Refusal("forked", "\n".join(said))
    if isinstance(replace, Consent):
        said.insert(1, _("The file replaces it here. A backup of the site is made first."))
        replace.require(said, about=[file.version, here.revisions.of(None)])


def _own() -> Refusal:
    message = _("This file was written here, for the other site. Bring it in there.")
    return Refusal("own-file", message)


def _store(
    file: CompetitionFile,
    custody: Custody,
    club: Club,
    site_has: dict[str, object],
    *,
    is_forked: bool,
) -> Competition:
    known = ids.loaded(custody.ids)
    rows, custody.ids = ids.for_this_site(file.rows, file.last_ids, known)
    [row] = rows["core.competition"]
    pk = row["id"]
    row.update(site_has, frozen_at=file.shows)
    if file.is_lent:
        row.update(frozen_at=None, run_at="")
    contents.keep_the_sites_own(rows, pk)
    meanwhile.keep_revoked_links(rows, pk)
    declined = meanwhile.keep_declined_invitations(rows, pk, known)
    told = meanwhile.keep_sent_mail(rows, pk)
    people_before = find_people(rows, club, pk, is_forked=is_forked)
    contents.replace(rows, pk)
    LastMail.objects.bulk_create(told)

    competition = Competition.objects.get(pk=pk).specific()
    _note_arrival(custody, file)
    for person in people_before:
        drop_if_unused(person)
    if isinstance(competition, Event):
        _erase_what_is_due(competition, set() if is_forked else declined)
    _forget_what_is_derived(competition)
    plan_reminder(competition)
    touch(club)
    competition.refresh_from_db()
    _check_it_can_be_shown(competition)
    return competition


def _note_arrival(custody: Custody, file: CompetitionFile) -> None:
    custody.turns, custody.revision = file.version
    custody.last_file, custody.is_on_its_way = digest(file.version), False
    if file.is_lent:
        custody.turns, custody.came_from = file.version.then(new_token()), file.site
    custody.save()


def _erase_what_is_due(event: Event, declined: set[str]) -> None:
    if declined:
        invitations.forget_declined(event, COMMAND_LINE, declined)
    if contacts.due(event).exists():
        contacts.erase(event, COMMAND_LINE)


def _forget_what_is_derived(competition: Competition) -> None:
    Import.objects.filter(competition=competition).delete()  # It may hold somebody erased since.
    Summary.objects.filter(competition=competition).delete()
    if isinstance(competition, Season):
        competition.raise_closed_version()


def _check_it_can_be_shown(competition: Competition) -> None:
    """The site's own pages list it, and must not fail with it."""
    for each in (competition, competition.club):
        ZoneInfo(each.time_zone)
    competition.descriptor.standings(competition)
