import gzip
import stat

import pytest
from django.core import mail

from tests.owner.conftest import PASSWORD, USER
from tests.people import account_client, fields_of, submit, visitor
from tests.registration.samples import make_event
from tests.servers import free_port
from tournaments.core import mail_server, outbox

pytestmark = [pytest.mark.django_db, pytest.mark.servers]

PAGE = "/site/mail/"


def set_up(owner, provider, **changes):
    typed = {"sender": USER, "host": "127.0.0.1", "port": provider.port, "password": PASSWORD}
    return submit(owner, PAGE, **{**typed, "test_to": "me@example.org", **changes})


def register(email="anna@example.org"):
    event = make_event()
    submit(visitor(), f"/events/{event.slug}/register/", name="Anna", email=email)
    outbox.run_due()


def test_mail_that_is_set_up_is_used_at_once(provider):
    page = set_up(account_client(), provider)
    assert f"Mail is sent from {USER}, through 127.0.0.1." in page.text
    register()
    test, confirmation = provider.letters
    assert (test["To"], confirmation["To"]) == ("me@example.org", "anna@example.org")
    assert confirmation["From"].addresses[0].addr_spec == USER


def test_the_password_is_in_no_page_and_no_backup_and_its_file_is_private(provider):
    owner = account_client()
    pages = [set_up(owner, provider), owner.get(PAGE), set_up(owner, provider, host="no good")]
    backup = gzip.decompress(owner.get("/backups/now").content).decode()
    assert not any("ses#ame" in text for text in [backup, *(page.text for page in pages)])
    assert stat.S_IMODE(mail_server.path().stat().st_mode) == 0o600


def test_the_saved_password_is_kept_while_the_server_and_user_stay(provider):
    owner = account_client()
    set_up(owner, provider)
    submit(owner, PAGE, sender="cup@example.org", test_to="me@example.org")
    assert [letter["From"] for letter in provider.letters] == [USER, "cup@example.org"]


@pytest.mark.parametrize(
    "change",
    [{"host": "localhost"}, {"port": free_port()}, {"encryption": "none"}, {"user": "other"}],
    ids=lambda change: next(iter(change)),
)
def test_the_saved_password_goes_nowhere_else(provider, change):
    owner = account_client()
    set_up(owner, provider)
    page = submit(owner, PAGE, test_to="me@example.org", **change)
    assert "Type the password." in page.text
    assert provider.passwords == [PASSWORD]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"password": "wrong"}, "did not accept this user name and password"),
        ({"password": ""}, "wants encryption, a user name and a password"),
        ({"password": "sēsam"}, "Letters with accents"),
        ({"encryption": "ssl"}, "another encryption"),
        ({"encryption": "none"}, "Leave it empty, or choose encryption"),
        ({"host": "localhost"}, "could not prove who it is"),
        ({"host": "smtp://127.0.0.1:25"}, "just the server"),
        ({"test_to": "nobody@example.org"}, "for this address. (550 No such mailbox)"),
    ],
)
def test_a_failed_test_says_why_and_leaves_working_mail_alone(provider, change, advice):
    owner = account_client()
    set_up(owner, provider)
    before = mail_server.stored()
    assert advice in set_up(owner, provider, user="", **change).text
    assert mail_server.stored() == before


def test_a_server_that_is_down_is_named_as_the_cause(provider):
    provider.stop()
    assert "does not answer" in set_up(account_client(), provider).text
    assert mail_server.current() is None


def test_a_password_never_crosses_a_network_unencrypted(provider, wifi):
    page = set_up(account_client(), provider, host=wifi, encryption="none")
    assert "only with encryption" in page.text


def test_stopping_forgets_the_password_and_may_be_sent_twice(provider):
    owner = account_client()
    set_up(owner, provider)
    fields = fields_of(owner.get("/site/mail/off/"))
    for _ in range(2):
        assert "sends no mail" in owner.post("/site/mail/off/", fields, follow=True).text
    register()
    assert (len(provider.letters), mail_server.path().exists()) == (1, False)


def test_the_environments_server_wins_and_can_only_be_tested(provider, postbox, settings):
    settings.EMAIL_BACKEND, settings.EMAIL_HOST = "tournaments.core.mail_server.Backend", ""
    owner = account_client()
    set_up(owner, provider)
    settings.EMAIL_HOST = "127.0.0.1"
    page = owner.get(PAGE)
    assert "Fixed by EMAIL_URL." in page.text
    assert "host" not in fields_of(page)
    set_up(owner, provider)
    mail.send_mail("Hello", "", None, ["anna@example.org"])
    assert (len(provider.letters), len(postbox.letters)) == (1, 2)
    assert "Nothing was changed" in submit(owner, "/site/mail/off/").text


def test_the_environments_sender_wins(provider, settings):
    settings.FIXED_SENDER = "fixed@example.org"
    set_up(account_client(), provider, user=USER)
    register()
    senders = {letter["From"].addresses[0].addr_spec for letter in provider.letters}
    assert senders == {"fixed@example.org"}


def test_mail_leaves_out_a_link_to_the_laptop_itself(provider, settings):
    settings.PHONES_USE_LOOPBACK = False
    set_up(account_client(), provider)
    laptop, event = visitor(), make_event()
    laptop.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    submit(laptop, f"/events/{event.slug}/register/", name="Anna", email="anna@example.org")
    outbox.run_due()
    assert "Anna" in provider.letters[1].get_content()
    assert "http" not in provider.letters[1].get_content()
