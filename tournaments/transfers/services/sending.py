"""Lending a competition, writing its file, and taking it back."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.backups import snapshots
from tournaments.core.actions import Actor, Refusal, action, locked
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Competition, Job, Role, new_token
from tournaments.core.services import competitions
from tournaments.registration.models import Event
from tournaments.registration.services import mail
from tournaments.scoring.services.keeping import check_none_is_unplaced

from .. import contents, ids
from ..file import CompetitionFile
from ..models import Custody
from ..succession import FROZEN, LENT


@action(Role.ORGANISER)
def lend(competition: Competition, actor: Actor, place: str, consent: Consent | None) -> None:
    """Freeze it here, so that its file may be run elsewhere. A program passes no consent."""
    check_none_is_unplaced(competition)  # One is as a phone sent it, and means nothing elsewhere.
    custody = Custody.of(competition.identity)
    if consent:
        consent.require(_lending_notes(competition, is_visitor=custody.is_visitor))
    if custody.is_visitor:
        log(competition, actor, "competition.given-back")
    elif place:
        log(competition, actor, "competition.lent-to", place=place)
    else:
        log(competition, actor, "competition.lent")
    custody.turns, custody.revision = custody.version_of(competition).then(new_token()), FROZEN
    custody.is_on_its_way = True
    custody.save()
    competition.frozen_at, competition.run_at = timezone.now(), place
    competition.save(update_fields=["frozen_at", "run_at"])
    plan_reminder(competition)


def _lending_notes(competition: Competition, *, is_visitor: bool) -> list[str]:
    notes = [
        _("From now on, nobody can register, pay or enter a result on this site."),
        _("A deal that a phone has not sent yet does not go along. Check the phones first."),
    ]
    reminders = competition.jobs.filter(task=mail.REMIND, state=Job.State.WAITING)
    reminder = reminders.filter(due_at__gt=timezone.now()).first()
    if reminder and mail.is_set_up() and not is_visitor:
        message = _(
            "This site will not send the players' reminder, which is due at this time: %(moment)s."
            " If the other computer sends no mail, lend the tournament after that."
        )
        notes.append(message % {"moment": _moment(competition, reminder.due_at)})
    return notes


def file_of(competition: Competition, site: str, *, is_lent: bool = False) -> CompetitionFile:
    """A copy to read, or the lent file. That can be had again until an answer to it comes."""
    with locked(competition):
        custody = Custody.of(competition.identity)
        if is_lent and not custody.is_on_its_way:
            message = _("No file is waiting to be carried. Look at this page again.")
            raise Refusal("not-lent", competition.why_frozen or message)
        rows, custody.ids = ids.for_a_file(contents.read(competition), custody.ids)
        version = custody.version_of(competition)
        if custody.is_on_its_way:
            version = version._replace(revision=LENT if is_lent else FROZEN)
            custody.revision = max(custody.revision, version.revision)
        custody.save()
    return CompetitionFile(
        rows=rows,
        last_ids=ids.last_in_files(custody.ids),
        version=version,
        is_lent=is_lent,
        shows=competition.frozen_at or timezone.now(),
        site=competition.run_at if competition.frozen_at and not is_lent else site,
    )


@action(Role.ORGANISER, even_if_frozen=True)
def take_back(competition: Competition, actor: Actor, consent: Consent) -> None:
    """For a loan made by mistake, or a file that is lost."""
    if not competition.frozen_at:
        raise Refusal(
            "already-done", _("It is being run on this site already. Nothing was changed.")
        )
    custody = Custody.of(competition.identity)
    is_undo = custody.is_not_downloaded
    if not is_undo:  # The other copy cannot be told, so two may then be written to.
        _require_owner(actor, _("Another computer may have the file."))
        message = _(
            "This site goes on from this moment: %(moment)s. Nothing done elsewhere since is here."
        )
        warnings = [
            message % {"moment": _moment(competition, competition.frozen_at)},
            _("The other copy can still be changed, and the two can never be joined."),
            _("If you can get a file from the other computer, bring that in instead."),
        ]
        consent.require(warnings, about=[custody.version_of(competition)])
    custody.turns, custody.is_on_its_way = custody.version_of(competition).then(new_token()), False
    custody.save()
    competition.frozen_at, competition.run_at = None, ""
    competition.save(update_fields=["frozen_at", "run_at"])
    log(competition, actor, "competition.kept" if is_undo else "competition.taken-back")
    plan_reminder(competition)


@action(Role.ORGANISER, reaches_club=True, even_if_frozen=True)
def remove_copy(competition: Competition, actor: Actor, consent: Consent) -> None:
    """A laptop need not keep people's details, which erasing them online would not reach."""
    _require_owner(actor)
    custody = Custody.of(competition.identity)
    if not (competition.frozen_at and custody.is_visitor):
        raise Refusal("not-a-copy", _("Only a copy that is being run elsewhere can be removed."))
    if custody.is_not_downloaded:
        raise Refusal("not-downloaded", _("Its file has not been downloaded yet."))
    message = _(
        "%(name)s is deleted from this site. Check first that the other site has all of it."
    )
    consent.require([message % {"name": competition}], about=[custody.version_of(competition)])
    snapshots.take(snapshots.Occasion.TRANSFER)
    competitions.delete(competition)


def assume_downloaded(**signal: object) -> None:
    """After a restore: a lent file may have been downloaded since the backup was made."""
    Custody.objects.filter(is_on_its_way=True).update(revision=LENT)


def plan_reminder(competition: Competition) -> None:
    if event := Event.objects.filter(pk=competition.pk).first():
        mail.plan_reminder(event)


def _require_owner(actor: Actor, *reasons: str) -> None:
    if not (actor.user and actor.user.is_owner):
        raise Refusal("not-allowed", " ".join([*reasons, _("Only the site's owner can do this.")]))


def _moment(competition: Competition, moment: datetime) -> str:
    return date_format(moment.astimezone(competition.zone), "SHORT_DATETIME_FORMAT")
