"""The pads in WebKit and Firefox, with the hall's page open beside them. Totals are by hand."""

import pytest
from selenium.webdriver.common.by import By

from tests.browser import engines
from tests.browser.engines import HALL
from tests.knockout.samples import seated_event, table
from tests.people import hire
from tests.scoring.taps import losers
from tests.seasons.samples import a_pad, a_season, a_table, totals
from tests.servers import Site, environment, url_of_test_database, wait_for
from tournaments.scoring.models import Deal

pytestmark = [
    pytest.mark.browser,
    pytest.mark.other_browsers,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own call.
    pytest.mark.django_db(transaction=True),
]
# The pad has sent all that it had, and shows the server's own page of the next deal.
IS_SETTLED = """return !cccjQueue.stored().length
    && !cccjQueue.pending(document.forms.deal.dataset.queue).length
    && document.querySelector("#deal [data-fill=number]").textContent === arguments[0]"""


class Hall:
    """A browser with a live page in one window, and a pad in another."""

    def __init__(self, browser, live_window, pad_window):
        self.browser, self.live_window, self.pad_window = browser, live_window, pad_window

    def open(self, live_path, staff, pad_path):
        self.browser.switch_to.window(self.live_window)
        self.browser.get(HALL + live_path)
        self.run("window.isTheSameLoad = true")
        self.browser.switch_to.window(self.pad_window)
        self.browser.get(HALL + staff.get_absolute_url())
        self.tap("main button")
        wait_for(lambda: "/join/" not in self.browser.current_url)
        self.browser.get(HALL + pad_path)
        assert not self.run("return isSecureContext")
        assert self.texts("#too-old") == []

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])]"
        return self.run(f"{script}.filter((e) => e.offsetParent).map((e) => e.innerText)", selector)

    def tap(self, selector, index=0):
        wait_for(lambda: len(self.texts(selector)) > index)
        element = self.browser.find_elements(By.CSS_SELECTOR, selector)[index]
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        # A button that has just come takes no tap.
        wait_for(lambda: not self.run("return arguments[0].getAnimations().length", element))
        element.click()

    def save(self):
        self.tap("#deal button.primary")
        wait_for(lambda: self.run(IS_SETTLED, "2"))

    def live_page_shows(self, selector, figures):
        self.browser.switch_to.window(self.live_window)
        wait_for(lambda: [text.strip() for text in self.texts(selector)] == [*map(str, figures)])
        assert self.run("return window.isTheSameLoad")


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    env = environment(tmp_path_factory.mktemp("data"), DATABASE_URL=url_of_test_database())
    with Site(env) as site:
        yield site
        assert "Traceback" not in site.output


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def browser(request, site):
    with request.param(site) as browser:
        browser.switch_to.new_window("window")
        yield browser


@pytest.fixture
def hall(browser, transactional_db):
    first, second = browser.window_handles
    yield Hall(browser, first, second)
    for window in (first, second):  # An open page would read the database while it is emptied.
        browser.switch_to.window(window)
        browser.get("about:blank")


def open_game(hall, game):
    pad = f"/seasons/club/tables/{game.pk}/"
    hall.open(f"/seasons/club/games/{game.pk}/", hire(game.timba.season, "scorer"), pad)


def test_cukas(hall):
    event = seated_event(8)
    pad = f"/events/cup/tables/{table(event).pk}/"
    hall.open("/events/cup/projector/", hire(event, "referee"), pad)
    for seat in (3, 1, 4):
        hall.tap(".taps button", seat - 1)
    hall.save()
    assert (losers(event), Deal.objects.count()) == ([2], 1)
    names = [entry.name for entry in table(event).players.values()]
    hall.live_page_shows(
        ".boards > :first-child li > span", [names[seat - 1] for seat in (3, 1, 4, 2)]
    )
    hall.live_page_shows(".boards > :first-child li > b", [0, 1, 2, 3])
    wait_for(lambda: hall.run("return document.getElementById('awake').currentTime > 0"))


def test_cors(hall):
    game = a_table(a_season())
    open_game(hall, game)
    for seat, hearts in enumerate((5, 0, 6)):
        hall.tap("#deal [type=number]", seat)
        hall.browser.switch_to.active_element.send_keys(str(hearts))
    hall.tap("#deal [name=queen]", 1)
    hall.save()
    assert (totals(game), Deal.objects.count()) == ([5, 13, 6, 2], 1)
    hall.live_page_shows("#game tfoot td", [5, 13, 6, 2])


def test_pocha_on_the_keypad(hall):
    game = a_pad(a_season(), "Pocha", hands=[10, 10])
    open_game(hall, game)
    for number in (2, 4, 0, 3, 3, 4, 0):  # Bids and then tricks, from Biel on.
        hall.tap(f".keys [data-whole='{number}']")
    hall.save()
    assert (totals(game), Deal.objects.count()) == ([25, -5, 30, 10], 1)
    hall.live_page_shows("#game tfoot td", [25, -5, 30, 10])
