"""What every pad does, asked of a Cūkas table and of a Cors game in the same words."""

import pytest
from django.urls import reverse

from tests.people import ORGANISER, client_as, fields_of
from tests.scoring.phones import at_cors, at_cukas
from tournaments.scoring.pad import pad_of

pytestmark = pytest.mark.django_db


class Phone:
    """It sends numbers alone, as the phones of version 1.0.0 do."""

    def __init__(self, at):
        self.competition, self.table_id, self.sent = at.competition, at.table_id, 0
        self.results, self.figures = at.results, at.figures
        self.client = client_as(self.competition, "organiser")

    @property
    def pad(self):
        return pad_of(self.competition, ORGANISER, self.table_id)

    def send(self, number, name):
        self.sent += 1
        fields = {self.pad.form(None).number_field: number, **self.results[name]}
        answer = self.client.post(self.pad.url, fields, headers={"X-Queue-Key": str(self.sent)})
        return answer.json()["outcome"]

    def press(self, name, deal, **fields):
        args = [self.competition.slug, self.table_id, deal.pk]
        url = reverse(f"{self.pad.state.app}:{name}", args=args)
        assert url in self.client.get(self.pad.url).text or name == "remove-deal"
        return self.client.post(url, {"next": self.pad.url, **fields}, follow=True).text

    @property
    def sheet(self):
        names = {figures: name for name, figures in self.figures.items()}
        state = self.pad.state
        return "".join(names[state.figures(deal)] for deal in state.deals)


@pytest.fixture(params=[at_cukas, at_cors])
def phone(request):
    return Phone(request.param())


def test_the_same_result_from_two_phones_counts_once(phone):
    assert [phone.send(1, "a"), phone.send(1, "a")] == ["saved", "saved"]
    assert (phone.sheet, phone.pad.state.disputes) == ("a", [])


@pytest.mark.parametrize(("keep", "sheet"), [("first", "a"), ("second", "b"), ("both", "ab")])
def test_two_results_wait_for_a_choice_which_works_once(phone, keep, sheet):
    assert [phone.send(1, name) for name in "abb"] == ["saved", "conflict", "conflict"]
    (second,) = phone.pad.state.disputes
    assert phone.sheet == "a"
    url = reverse(
        f"{phone.pad.state.app}:resolve-dispute",
        args=[phone.competition.slug, phone.table_id, second.pk],
    )
    phone.press("resolve-dispute", second, keep=keep)
    phone.client.post(url, {"keep": "both"})
    assert (phone.sheet, phone.pad.state.disputes) == (sheet, [])


def test_a_deal_out_of_turn_is_kept_and_counts_only_when_added(phone):
    assert (phone.send(3, "a"), phone.sheet) == ("conflict", "")
    phone.press("resolve-dispute", phone.pad.state.disputes[0], keep="both")
    assert phone.sheet == "a"


def test_a_disputed_deal_is_not_removed(phone):
    for name in "ab":
        phone.send(1, name)
    assert "Settle that first" in phone.press("remove-deal", phone.pad.state.deals[0])
    assert phone.sheet == "a"


def test_a_removed_deal_can_be_put_back(phone):
    for number, name in enumerate("ab", 1):
        phone.send(number, name)
    last = phone.pad.state.deals[-1]
    phone.press("remove-deal", last)
    assert phone.sheet == "a"
    phone.press("restore-deal", last)
    assert phone.sheet == "ab"


def test_the_log_has_a_corrections_old_and_new_figures(phone):
    for name in "ab":
        phone.send(1, name)
    phone.press("resolve-dispute", phone.pad.state.disputes[0], keep="second")
    entry = phone.competition.audit_entries.get(code__endswith=".corrected")
    assert entry.differences == [f"Result: {phone.figures['a']} → {phone.figures['b']}"]


def test_the_form_says_which_deal_it_is_for_without_any_script(phone):
    phone.send(1, "a")
    page = phone.client.get(phone.pad.url)
    assert fields_of(page)[phone.pad.form(None).number_field] == ["2"]
    assert '<span data-fill="number">2</span>' in page.text


def test_a_deal_whose_turn_has_come_counts_once_though_a_copy_of_it_waits(phone):
    assert [phone.send(2, "b"), phone.send(1, "a"), phone.send(2, "b")] == [
        "conflict",
        "saved",
        "saved",
    ]
    phone.press("resolve-dispute", phone.pad.state.disputes[0], keep="first")
    assert (phone.sheet, phone.pad.state.disputes) == ("ab", [])
