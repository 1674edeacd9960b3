"""Every address of the site, with every name in the database at its most awkward."""

import json

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat
from django.utils.html import escape

from tests.access import TABLES, addresses, sample_urls
from tests.people import account_client
from tournaments.core.actions import touch
from tournaments.core.models import Club

AWKWARD = "=1+1\"'><script>{{x}}%s\r\nBcc: "
TYPED = {"name", "username", "venue", "announcement", "reason", "note"}
TYPED |= {"actor", "entered_by", "taken_by", "received_by", "author"}
TYPED |= {"address", "contact_name", "subject", "body"}


def named(**by_app):
    return {f"{app}:{name}" for app, names in by_app.items() for name in names.split()}


# Every other address answers a GET with 200.
REDIRECTS = {"api-home", "api:api-root", "core:language"} | named(
    knockout="report", printing="own-diploma", registration="pay restore", transfers="lent"
)
POST_ONLY = named(
    core="""sign-out reset-account reopen-account revoke-link revoke retry-jobs
        drop-jobs delete""",
    knockout="""remove-deal resolve-dispute tie-lot tie-undo extend confirm reopen restore-deal
        draw reseat repair discard publish take-back start pause resume reinstate seat-late accept
        decline unanswer renew-pass add-note remove-note cup-join cup-stop cup-join-own cup-stop-own
        cup-leave cup-return cup-on cup-off cup-draw free-table unname-tables unassign-tables""",
    records="advice",
    owner="let-in shut-out",
    transfers="take-back remove",
    scoring="place-again set-aside",
    registration="""pay-at-desk reverse check-in check-out reopen remove-desk release
        undo-release void-handover stop-mail remove-mail""",
    spreadsheets="undo undo-history",
    publicity="remove-picture remove-sponsor",
    seasons="""start-clock pause go-on drop-planned play-earlier
        tonight draw suspend resume abandon strike-out bring-back renunci remove-deal
        restore-deal resolve-dispute old-deals-take-back old-deals-prefer old-deals-dismiss
        old-renuncis-withdraw old-renuncis-prefer old-renuncis-dismiss cancel-timba make-scorer
        close reopen delete-member list unlist""",
    clubs="remove-logo revoke remove-title undo-merge",
)

# The addresses that must show each field.
SHOWN = {
    "AccountLink.name": named(core="accounts"),
    "AuditEntry.actor": named(core="log"),
    "Club.name": named(clubs="home honours records manage settings people log"),
    "Club.text": named(clubs="manage settings"),
    "Competition.name": named(
        clubs="home honours career embed manage people person split erase",
        api="events event seasons season",
        core="home mine log staff",
        knockout="event projector rules tables control plan players",
        printing="papers pack",
        records="replay",
        registration="register edit",
        seasons="season settings",
    ),
    "Desk.name": named(
        core="staff", registration="desk rename-desk hand-over cash door entries entry refund edit"
    ),
    "Entry.name": named(
        api="event-standings tables table",
        knockout="""event projector stage table player ticket table-pass pad sheet enter-deal
            record tie seating leave cup round cup-players cup-seating hall keep-table""",
        registration="correct cancel waive merge erase cash door entries entry refund",
    ),
    "Event.address": named(knockout="event", publicity="edit-texts"),
    "Event.contact_name": named(knockout="event ticket", publicity="edit-texts privacy"),
    "Event.announcement": named(
        api="events event", knockout="event projector player", registration="announce"
    ),
    "Event.venue": named(api="events event", knockout="event", registration="register edit"),
    "GameKind.name": named(
        api="games game",
        seasons="season timba manage night game member result pad rules kinds change-kind",
    ),
    "Handover.note": named(registration="cash"),
    "Handover.received_by": named(registration="cash"),
    "Member.name": named(
        api="season-standings games game",
        clubs="embed",
        seasons="""season timba manage night game member result correct-result pad record
            change-deal old-record open-table paper reseat members change-member merge erase""",
    ),
    "Merger.name": named(clubs="person"),
    "Message.body": named(registration="write"),
    "Message.subject": named(registration="write"),
    "Note.author": named(knockout="pad leave"),
    "Note.note": named(knockout="pad leave"),
    "PastTitle.name": named(clubs="honours career titles person"),
    "Payment.note": named(registration="cash entry"),
    "Payment.taken_by": named(registration="cash entry"),
    "Person.name": named(
        api="club-standings",
        clubs="home honours all-time records ratings career titles people person merge split erase",
    ),
    "Sponsor.name": named(publicity="overview edit-sponsor"),
    "Staff.name": named(
        clubs="organisers invitation", core="join invitation staff", knockout="hall assign-tables"
    ),
    "TableName.name": named(knockout="hall event projector table tables pad seating"),
    "Timba.venue": named(seasons="calendar change-timba timba manage night"),
    "Upload.name": named(spreadsheets="preview"),
    "User.username": named(core="accounts"),
}


def rename_everything():
    """Each value ends with its field's name, so that one field cannot pass for another."""
    for model in apps.get_models():
        if model.__module__.startswith("tournaments."):
            for name in TYPED & {field.name for field in model._meta.local_fields}:
                value = Value(f"{AWKWARD}{model.__name__}.{name}")
                model.objects.update(**{name: Concat(value, Cast("pk", CharField()))})
    Club.objects.update(text=f"{AWKWARD}Club.text")
    for club in Club.objects.all():
        touch(club)


def test_the_lists_name_only_addresses_that_exist():
    assert REDIRECTS.union(POST_ONLY, *SHOWN.values()) <= dict(addresses()).keys()


@pytest.mark.django_db
@pytest.mark.parametrize("app", TABLES)
def test_pages_show_names_and_never_take_them_for_markup(app):
    _, urls = sample_urls(TABLES[app])
    owner = account_client()
    rename_everything()
    for name, url in urls.items():
        with transaction.atomic():
            response = owner.get(url)
            transaction.set_rollback(True)
        status = 405 if name in POST_ONLY else 302 if name in REDIRECTS else 200
        assert response.status_code == status, name
        is_markup = response.get("Content-Type", "").startswith(("text/html", "image/svg"))
        body = response.getvalue()
        assert not (is_markup and b"<script>" in body), name
        written = escape(AWKWARD) if is_markup else json.dumps(AWKWARD)[1:-1]
        for field, names in SHOWN.items():
            assert name not in names or f"{written}{field}".encode() in body, (name, field)
