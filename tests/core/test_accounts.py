import re
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from cccj import data_folder
from tests.people import ORGANISER, account_client, client_of, hire, submit, visitor
from tests.registration.samples import make_event
from tournaments.core import outbox
from tournaments.core.models import AccountLink, User
from tournaments.core.services import accounts, staff

pytestmark = pytest.mark.django_db

OLD, NEW = "trumpis ir pīķis", "dama de piques"


@pytest.fixture
def inese():
    return User.objects.create_user("inese", "inese@example.org", OLD)


@pytest.fixture
def with_mail(settings):
    settings.EMAIL_HOST, settings.SITE_URL = "127.0.0.1", "https://cards.example.org"


def sign_in(username, password, client=None, address="127.0.0.1"):
    form = {"username": username, "password": password}
    return (client or visitor()).post("/sign-in/", form, REMOTE_ADDR=address).status_code


def is_signed_in(client):
    return client.get("/password/").status_code == 200


def choose_password(link, client=None):
    form = {"new_password1": NEW, "new_password2": NEW}
    return (client or visitor()).post(link, form).status_code


def link_from_command(*arguments):
    call_command("reset_password", *arguments, stdout=(output := StringIO()))
    return output.getvalue().strip()


def test_the_first_link_makes_the_owner_and_works_once(client):
    link = accounts.owner_link().get_absolute_url()
    assert client.get(link).status_code == 200
    client.post(link, {"username": "olga", "password1": NEW, "password2": NEW})
    assert User.objects.get().is_owner
    assert is_signed_in(client)
    assert visitor().get(link).status_code == 404


def test_a_weak_password_is_refused_and_the_link_is_kept(client):
    link = accounts.owner_link().get_absolute_url()
    response = client.post(link, {"username": "olga", "password1": "cards", "password2": "cards"})
    assert "too short" in response.text
    assert 'value="olga"' in response.text
    assert not User.objects.exists()
    assert client.get(link).status_code == 200


def test_a_link_dies_after_seven_days(client):
    link = accounts.owner_link().get_absolute_url()
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        assert client.get(link).status_code == 404


def test_an_invited_account_is_no_owner(client):
    page = account_client().post("/accounts/", {"name": "Jordi"}, follow=True).text
    link = re.search(r"/welcome/[\w-]+/", page)[0]
    client.post(link, {"username": "jordi", "password1": NEW, "password2": NEW})
    assert is_signed_in(client)
    assert client.get("/accounts/").status_code == 403


def test_a_revoked_link_is_dead(client):
    link = AccountLink.objects.create(name="Jordi")
    account_client().post(reverse("core:revoke-link", args=[link.pk]))
    assert client.get(link.get_absolute_url()).status_code == 404


def test_a_reset_signs_out_the_other_browsers(inese, client):
    sign_in("inese", OLD, client)
    account_client().post(reverse("core:reset-account", args=[inese.pk]))
    assert is_signed_in(client)
    choose_password(AccountLink.objects.get().get_absolute_url())
    assert not is_signed_in(client)
    assert (sign_in("inese", OLD), sign_in("inese", NEW)) == (200, 302)


def test_changing_a_password_takes_the_old_one(inese, client):
    sign_in("inese", OLD, client)
    form = {"new_password1": NEW, "new_password2": NEW}
    assert client.post("/password/", {"old_password": "a guess", **form}).status_code == 200
    assert client.post("/password/", {"old_password": OLD, **form}).status_code == 302
    assert is_signed_in(client)
    assert sign_in("inese", NEW) == 302


def test_a_closed_account_is_out_until_it_is_reopened(inese, client):
    sign_in("inese", OLD, client)
    link = accounts.reset_link(inese).get_absolute_url()
    account_client().post(reverse("core:close-account", args=[inese.pk]))
    assert not is_signed_in(client)
    assert (sign_in("inese", OLD), choose_password(link)) == (200, 404)
    account_client().post(reverse("core:reopen-account", args=[inese.pk]))
    assert sign_in("inese", OLD) == 302


def test_the_owner_cannot_close_their_own_account():
    owner = account_client()
    owner.post(reverse("core:close-account", args=[User.objects.get().pk]))
    assert is_signed_in(owner)


def test_ten_wrong_passwords_lock_one_name_at_one_address_for_a_while(inese):
    User.objects.create_user("jordi", password=OLD)
    assert [sign_in("inese", "a guess") for _ in range(10)] == [200] * 9 + [429]
    assert sign_in("inese", OLD) == 429
    assert sign_in("jordi", OLD) == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert sign_in("inese", OLD) == 302


def test_a_lock_leaves_other_addresses_alone_and_ends_with_a_reset(inese):
    for _ in range(10):
        sign_in("inese", "a guess")
    assert sign_in("inese", OLD, address="127.0.0.2") == 302
    choose_password(link_from_command("inese"))
    assert sign_in("inese", NEW) == 302


@pytest.mark.parametrize("username", ["x" * 300, "nul\0"])
def test_an_impossible_name_just_fails_to_sign_in(username):
    assert sign_in(username, OLD) == 200


def test_the_command_lets_the_owner_back_in(inese, client):
    User.objects.create_user("olga", is_owner=True)
    choose_password(link_from_command(), client)
    assert client.get("/accounts/").status_code == 200
    assert sign_in("olga", NEW) == 302


def test_the_command_lists_the_names_when_given_a_wrong_one(inese):
    with pytest.raises(CommandError, match="The choices are: inese"):
        link_from_command("ines")


def test_a_forgotten_password_is_reset_by_one_mail(inese, client, with_mail, mailoutbox):
    for _ in range(3):
        client.post("/password/forgotten/", {"email": "Inese@Example.org"})
    assert not mailoutbox
    outbox.run_due()
    (mail,) = mailoutbox
    assert mail.to == ["inese@example.org"]
    choose_password(re.search(r"https://cards\.example\.org(/\S+)", mail.body)[1])
    assert sign_in("inese", NEW) == 302


def test_the_reset_page_does_not_tell_who_has_an_account(inese, client, with_mail, mailoutbox):
    for email in ("inese@example.org", "nobody@example.org"):
        page = client.post("/password/forgotten/", {"email": email}, follow=True).text
        assert "a link is on its way" in page
    outbox.run_due()
    assert len(mailoutbox) == 1


def test_a_site_with_no_mail_says_how_else_to_get_in(inese, client):
    page = client.post("/password/forgotten/", {"email": "inese@example.org"}).text
    assert "reset_password" in page
    assert not outbox.due()


def test_a_repeat_neither_closes_a_reopened_account_nor_revives_a_revoked_link():
    owner, inese = account_client(), User.objects.create(username="inese")
    invite = reverse("core:accounts"), {"key": "invite", "name": "Laura"}
    close = reverse("core:close-account", args=[inese.pk]), {"key": "close"}
    owner.post(*invite), owner.post(*close)
    stale = owner.post(reverse("core:reset-account", args=[inese.pk]), follow=True)
    assert "This account is closed." in stale.text
    owner.post(reverse("core:reopen-account", args=[inese.pk]))
    owner.post(reverse("core:revoke-link", args=[AccountLink.objects.get().pk]))
    owner.post(*invite), owner.post(*close)
    assert User.objects.get(pk=inese.pk).is_active
    assert not AccountLink.objects.exists()


def test_an_account_acts_in_its_own_name_whatever_link_it_has_opened():
    event, owner = make_event(), account_client()
    owner.post(hire(event, "desk").get_absolute_url())
    owner.post(f"/events/cup/desk/?desk={event.desks.first().pk}", {"name": "Anna", "pays": "on"})
    assert event.payments.get().taken_by == event.audit_entries.first().actor == "owner"


def test_closing_an_account_ends_its_sign_ins_for_good_and_offers_to_revoke_its_links(inese):
    event, phone, owner = make_event(), visitor(), account_client()
    event.staff.create(name="Inese", role="organiser", user=inese)
    spare, referee = hire(event, "organiser"), hire(event, "referee")
    sign_in("inese", OLD, phone)
    submit(owner, reverse("core:close-account", args=[inese.pk]))
    owner.post(reverse("core:reopen-account", args=[inese.pk]))
    assert not is_signed_in(phone)
    assert list(event.staff.exclude(revoked_at=None)) == [spare]
    assert client_of(referee).get("/events/cup/door/").status_code == 200


def test_the_command_links_to_where_the_site_last_ran(inese, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    data_folder.note_address(tmp_path, "http://127.0.0.1:8123")
    assert link_from_command("INESE").startswith("http://127.0.0.1:8123/welcome/")


def test_a_name_signs_in_in_any_case_unless_two_accounts_differ_only_in_that():
    for name in ("Ēriks", "Pau", "pau"):
        User.objects.create_user(name, password=OLD)
    assert [sign_in(name, OLD) for name in ("ēriks", "Pau", "pau", "PAU")] == [302, 302, 302, 200]


def test_an_email_is_changed_with_the_password_and_a_new_password_is_confirmed(inese, client):
    sign_in("inese", OLD, client)
    for password, email in ((NEW, "inese@example.org"), (OLD, "new@example.org")):
        submit(client, "/email/", email="new@example.org", current_password=password)
        assert User.objects.get().email == email
    page = submit(client, "/password/", old_password=OLD, new_password1=NEW, new_password2=NEW)
    assert "Your password is changed" in page.text


def test_a_revoked_referee_is_told_so_rather_than_asked_for_a_password():
    event = make_event()
    phone = client_of(referee := hire(event, "referee"))
    staff.revoke(event, ORGANISER, referee.pk)
    assert "revoked" in phone.get("/events/cup/door/", follow=True).text


@pytest.mark.parametrize("path", ["/", "/sign-in/"])
@pytest.mark.parametrize(
    ("wanted", "language"), [("ru", "lv"), ("es,ca;q=0.5", "ca"), ("en", "en")]
)
def test_a_foreign_browser_gets_the_sites_own_language(client, path, wanted, language):
    make_event(), make_event("other")
    page = client.get(path, headers={"Accept-Language": wanted}, follow=True)
    assert f'<html lang="{language}"' in page.text
