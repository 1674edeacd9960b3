"""Every form of the site's own pages and of registration, sent twice."""

import re
from copy import deepcopy

import pytest
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from tests.access import TABLES, sample_urls
from tests.knockout.samples import open_stage, table
from tests.people import ORGANISER, FormReader, account_client
from tests.publicity.samples import file_of, noise
from tests.registration.samples import add_players
from tests.seasons.samples import member
from tests.spreadsheets.files import load, workbook
from tournaments.core.models import User
from tournaments.core.services.clubs import create_club
from tournaments.registration.models import Event
from tournaments.registration.services import door, entries, events, ledger
from tournaments.seasons.models import PastTitle, Person
from tournaments.spreadsheets.models import Import

TEMPLATES = settings.PROJECT_DIR.parent / "templates"
POSTED_FORM = re.compile(r'<form\b[^>]*\bmethod="post".*?</form>', re.DOTALL)
INCLUDE = re.compile(r'{% include "(.+?)"')
SUBMITS_HERE = re.compile(r'<form\b(?![^>]*\baction=)[^>]*\bmethod="post"')
APPS = sorted(TABLES.keys() - {"api", "knockout", "seasons", "transfers"})

PASSWORD = "a long phrase"
# What is typed into each address's form.
TYPED = {
    "clubs:create": {"name": "Els Amics"},
    "clubs:join": {"other": "other"},
    "clubs:merge": {"keep": lambda: Person.objects.get(name="Aina").pk},
    "clubs:organisers": {"name": "Laura"},
    "clubs:person": {"name": "Aina"},
    "clubs:settings": {"text": "Des del 1998"},
    "clubs:split": {"parts": lambda: f"title-{PastTitle.objects.get().pk}"},
    "clubs:titles": {"year": "2001", "champion": "Roser"},
    "clubs:upload-logo": {"picture": file_of(noise(30, 20))},
    "core:accounts": {"name": "Laura"},
    "core:staff": {"name": "Laura"},
    "core:welcome": {"username": "laura", "password1": PASSWORD, "password2": PASSWORD},
    "publicity:add-sponsor": {"name": "Maize"},
    "publicity:edit-privacy": {"keeps_contacts_days": "30"},
    "publicity:edit-sponsor": {"name": "Maize"},
    "publicity:edit-texts": {"prizes_ca": "Un pernil"},
    "publicity:upload": {"picture": file_of(noise(30, 20))},
    "registration:add": {"name": "Laura", "is_namesake": "on"},
    "registration:add-desk": {"name": "Osta"},
    "registration:announce": {"text": "Soup"},
    "registration:correct": {"phone": "20000001"},
    "registration:create": {"name": "Kauss", "capacity": "60"},
    "registration:desk": {"name": "Laura", "is_namesake": "on"},
    "registration:edit": {"capacity": "60"},
    "registration:hand-over": {"counted": "5"},
    "registration:handover-note": {"note": "Short"},
    "registration:points": {"scoring": "loser"},
    "registration:postpone": {"day": "2040-01-01"},
    "registration:refund": {"amount": "0.50"},
    "registration:register": {"name": "Laura", "is_namesake": "on"},
    "registration:rename-desk": {"name": "Osta"},
    "registration:walk-in": {"name": "Laura", "is_namesake": "on"},
}
# These store nothing but a session, a password, an address or a file that waits for its preview.
STORE_NOTHING = {
    "core:join",
    "core:email",
    "core:sign-in",
    "core:sign-out",
    "core:password",
    "records:advice",
}
STORE_NOTHING |= {f"spreadsheets:import-{name}" for name in ("entrants", "results", "history")}
# These change files or all of the data, and are sent twice in tests/owner and tests/backups.
STORE_NOTHING |= {*TABLES["owner"].WHO, "backups:list", "backups:restore"}
# These need a mail server, and are sent twice in tests/registration.
MAIL = {"registration:write", "registration:invite", "registration:no-invitations"}
MAIL |= {"registration:stop-mail"}
SLOW_DOWNLOADS = ("printing:", "backups:now")


def janis(event):
    return event.entries.get(name="Jānis")


def unpay(event):
    ledger.reverse(event, ORGANISER, janis(event).payments.get().pk)


def empty_the_desk(event):
    for rows in (event.handovers, event.payments):
        rows.update(desk=None)
    event.entries.update(desk=None, channel="online")


def give_it_a_table(event):
    event.unplaced_deals.update(settled_at=timezone.now())  # Or it would hold up the draw.
    add_players(event, 6)
    open_stage(event)
    state = table(event)
    fields = {"number": "1", "order": ",".join(map(str, state.players))}
    event.unplaced_deals.update(table_id=state.pk, fields=fields, settled_at=None)


def import_a_year(season):
    load(season.club, workbook(**{"2000": [[None, 1], ["Pau", 1], ["Rita", 2]]}))
    Import.objects.update(id=1)


# What must have happened for an address to have something to do.
BEFORE = {
    "clubs:join": lambda season: create_club("other"),
    "clubs:merge": lambda season: member(season, "Aina"),
    "core:delete": lambda event: Event.objects.update(is_rehearsal=True),
    "core:reopen-account": lambda event: User.objects.filter(is_owner=False).update(
        is_active=False
    ),
    "registration:check-out": lambda event: door.check_in(event, ORGANISER, janis(event).pk),
    "registration:pay": unpay,
    "registration:pay-at-desk": unpay,
    "registration:remove-desk": empty_the_desk,
    "registration:reopen": lambda event: events.call_off(event, ORGANISER),
    "registration:restore": lambda event: entries.cancel(event, ORGANISER, janis(event).token),
    "registration:waive": unpay,
    "scoring:place-again": give_it_a_table,
    "spreadsheets:undo-history": import_a_year,
}


def stored():
    models = [model for model in apps.get_models() if model.__module__.startswith("tournaments.")]
    return {model: list(model._default_manager.order_by("pk").values_list()) for model in models}


def with_includes(markup):
    return INCLUDE.sub(lambda tag: (TEMPLATES / tag[1]).read_text(), markup)


def form_of(client, url):
    """What a browser posts to an address, or None if it takes no form."""
    page = client.get(url)
    if page.status_code == 405:
        return {"key": "the button's"}
    is_page = page.status_code == 200 and page["Content-Type"].startswith("text/html")
    own = is_page and SUBMITS_HERE.search(page.text)
    return FormReader(page.text[own.start() :]).forms[0] if own else None


def test_every_form_in_the_templates_carries_a_key():
    forms = [
        (path.name, with_includes(form))
        for path in TEMPLATES.rglob("*.html")
        for form in POSTED_FORM.findall(path.read_text())
    ]
    assert len(forms) > 20
    # The page of a server in trouble sends a form again under the key that it came with.
    # A player's own page is cached, and joining or stopping twice is joining or stopping.
    keyless = {name for name, form in forms if "{% post_fields %}" not in form}
    assert keyless == {"503.html", "cup.html"}


@pytest.mark.django_db
@pytest.mark.parametrize("app", APPS)
def test_a_form_sent_twice_takes_effect_once(app):
    event, urls = sample_urls(TABLES[app])
    if app == "registration":
        urls["registration:desk"] += f"?desk={event.desks.first().pk}"
    owner = account_client()
    cookies = deepcopy(owner.cookies)
    for name, url in urls.items():
        if name in STORE_NOTHING | MAIL or name.startswith(SLOW_DOWNLOADS):
            continue
        with transaction.atomic():
            BEFORE.get(name, id)(event)
            if fields := form_of(owner, url):
                typed = {k: v() if callable(v) else v for k, v in TYPED.get(name, {}).items()}
                send_twice(owner, name, url, fields | typed)
            transaction.set_rollback(True)
        owner.cookies = deepcopy(cookies)


def send_twice(client, name, url, fields):
    before, first = stored(), client.post(url, deepcopy(fields))
    if "consent-signature" in first.text:
        fields = FormReader(first.text).forms[0]
        first = client.post(url, fields)
    after = stored()
    assert (first.status_code, after != before) == (302, True), f"{name} needs TYPED or BEFORE"
    second = client.post(url, deepcopy(fields))
    assert stored() == after, name
    # A link that is used up and a competition that is deleted say so.
    is_gone = name in {"core:welcome", "core:delete"}
    went = "/clubs/club/people/" if name == "clubs:merge" else first.url  # The duplicate is gone.
    assert second.get("Location") == (None if is_gone else went), name
