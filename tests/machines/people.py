"""People who hold the pages that they last loaded, and their phones' queues."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from hypothesis import currently_in_test_context, note

from tests.machines.pages import Form, Page, text
from tests.people import client_of, visitor


def tell(words):
    """A line of the story that a failure prints."""
    (note if currently_in_test_context() else print)(f"#   {words}")


class Person:
    def __init__(self, staff=None):
        self.name = staff.name if staff else "A spectator"
        self.client = client_of(staff) if staff else visitor()
        self.pages = {}
        self.pressed = []

    def __str__(self):
        return self.name

    def get(self, address):
        response = self.client.get(address, follow=True)
        assert response.status_code == 200, f"{address} answers {response.status_code}"
        return response

    def glance(self, address):
        """A page as it is now, which does not replace the one that is held."""
        return Page(self.get(address))

    def page(self, address, is_stale=False):
        if not is_stale or address not in self.pages:
            self.pages[address] = self.glance(address)
        return self.pages[address]

    def form(self, address, name, is_stale=False, **details):
        """From the page that is held, if that is wanted and it has the form."""
        held = self.page(address, is_stale).find(name, **details)
        return held or self.page(address).form(name, **details)

    def post(self, form, typed=None):
        headers = {"Referer": f"http://testserver{form.page}"}
        fields = form.fields | (typed or {})
        response = self.client.post(form.action, fields, headers=headers, follow=True)
        assert response.status_code == 200, f"{form.action} answers {response.status_code}"
        return Page(response)

    def attempt(self, form, typed=None, remedies=()):
        """Presses a button, and goes ahead after a preview with the first remedy that it offers."""
        tell(f"{self} presses {form.target.url_name} at {form.action}")
        page, self.remedy, self.was_told = self.post(form, typed), None, ""
        if page.preview:
            form, typed, self.was_told = page.preview, {}, text(page.main)
            for field in ("consent-remedy", "lookalike_choice"):
                if offered := form.choices(field):
                    self.remedy = next((each for each in remedies if each in offered), None)
                    assert self.remedy, f"The preview offers {offered}, and not {remedies}"
                    tell(f"{self} chooses {self.remedy}")
                    typed = {field: self.remedy, "consent-reason": "So ruled"}
            page = self.post(form, typed)
            assert not page.preview, "The preview comes again"
        if not page.refusal:
            self.pressed.append((form, typed))
        if page.address in self.pages and page.forms:
            self.pages[page.address] = page
        return page

    def press(self, form, typed=None, remedies=()):
        page = self.attempt(form, typed, remedies)
        assert not page.refusal, f"{form.action} is refused: {page.refusal}"
        return page


@dataclass
class Entry:
    key: str
    form: Form
    fields: dict
    saved_at: datetime
    deal: object
    is_sent: bool = False


class Phone:
    """One person's pad for one table. It does what the pad's scripts do in a browser."""

    def __init__(self, owner, address):
        self.owner, self.address, self.entries = owner, address, []
        self.reload()

    def reload(self):
        self.page = self.owner.page(self.address)
        self.unseen = self.unsent  # The entries that the page does not show.

    @property
    def unsent(self):
        return [entry for entry in self.entries if not entry.is_sent]

    def save(self, form, typed, deal):
        fields = form.fields | typed
        if self.unseen and "after" in fields:
            fields["after"] = self.unseen[-1].key
        key = f"{self.owner}-{form.target.kwargs['table_id']}-{len(self.entries)}"
        entry = Entry(key, form, fields, timezone.now(), deal)
        self.entries.append(entry)
        self.unseen.append(entry)

    def send(self, entry):
        age = (timezone.now() - entry.saved_at) // timedelta(milliseconds=1)
        headers = {"X-Queue-Key": entry.key, "X-Queue-Age": str(age)}
        response = self.owner.client.post(entry.form.action, entry.fields, headers=headers)
        assert response.status_code == 200, f"A queue gets {response.status_code}"
        answer = response.json()
        tell(f"{self.owner}'s phone sends {entry.deal.result}: {answer['outcome']}")
        assert answer["key"] == entry.key
        entry.is_sent = entry.deal.has_arrived = True

    def flush(self):
        for entry in self.unsent:
            self.send(entry)
