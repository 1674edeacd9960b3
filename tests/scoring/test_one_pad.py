"""What every pad does, asked of a Cūkas table and of a Cors game in the same words."""

from dataclasses import dataclass

import pytest
from django.urls import reverse

from tests.knockout.samples import seated_event, seats, table
from tests.people import ORGANISER, client_as, fields_of
from tests.seasons.samples import a_season, a_table
from tournaments.scoring.pad import pad_of
from tournaments.scoring.services.deals import correct_deal

pytestmark = pytest.mark.django_db


@dataclass
class Phone:
    competition: object
    table_id: int
    results: dict  # Two different results, as a phone sends them.
    figures: dict  # The same, as the log has them.
    sent: int = 0

    def __post_init__(self):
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


def at_cukas():
    event = seated_event(8)
    state = table(event)
    orders = {"a": seats(state, 1, 2, 3, 4), "b": seats(state, 4, 1, 2, 3)}
    results = {name: {"order": ",".join(map(str, order))} for name, order in orders.items()}
    return Phone(event, state.pk, results, {"a": "1 2 3 4", "b": "2 3 4 1"})


def at_cors():
    season = a_season()
    game = a_table(season)
    first, second, *_ = game.seats.values_list("pk", flat=True)
    results = {
        "a": {f"hearts_{first}": 13, "queen": second},
        "b": {f"hearts_{first}": 12, f"hearts_{second}": 1, "queen": first},
    }
    return Phone(season, game.pk, results, {"a": "13 13 0 0", "b": "25 1 0 0"})


@pytest.fixture(params=[at_cukas, at_cors])
def phone(request):
    return request.param()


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
    assert "Choose one first" in phone.press("remove-deal", phone.pad.state.deals[0])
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


def test_what_cannot_be_read_is_refused_and_not_stored(phone):
    assert phone.send("x", "a") == "refused"
    assert phone.pad.state.entered == []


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
    assert (phone.sheet, phone.pad.state.disputes) == ("ab", [])


def test_a_correction_to_the_disputed_result_ends_the_dispute(phone):
    for name in "ab":
        phone.send(1, name)
    pad = phone.pad
    form = pad.form({pad.form(None).number_field: 1, **phone.results["b"]})
    assert form.is_valid()
    correct_deal(phone.competition, ORGANISER, phone.table_id, pad.state.deals[0].pk, form.typed)
    assert (phone.sheet, phone.pad.state.disputes) == ("b", [])
