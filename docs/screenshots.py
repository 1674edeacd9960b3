"""Makes the manual's screenshots from the demo.

python -m docs.screenshots
"""

import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from tests.servers import Site, environment

IMAGES = Path(__file__).parent / "images"
ON_THE_WIFI = "http://192.168.1.20:8000"  # Only for the QR codes. Nothing is sent there.
PHONE: ViewportSize = {"width": 390, "height": 800}
LAPTOP: ViewportSize = {"width": 1200, "height": 800}
PROJECTOR: ViewportSize = {"width": 1280, "height": 720}


def open_page(browser: Browser, url: str, viewport: ViewportSize) -> Page:
    scale = 2 if viewport == PHONE else 1
    page = browser.new_page(viewport=viewport, locale="en-GB", device_scale_factor=scale)
    page.goto(url)
    if "/join/" in url:
        page.locator("main button").click()
    return page


def save(page: Page, name: str) -> None:
    page.wait_for_timeout(1500)  # The clock is set by the server's first answer.
    page.screenshot(path=IMAGES / f"{name}.png")


def take_all(browser: Browser, site: Site) -> None:
    def link(role: str) -> str:
        printed = re.findall(rf"^{role}.*: (http\S+)$", site.output, re.MULTILINE)[0]
        return printed.replace(ON_THE_WIFI, site.url)

    save(open_page(browser, link("Organiser of Lielais"), LAPTOP), "control")
    save(open_page(browser, f"{site.url}/seasons/club/", LAPTOP), "season")
    save(open_page(browser, f"{site.url}/clubs/cccj/players/1/", LAPTOP), "career")
    save(open_page(browser, f"{site.url}/events/playing/projector/", PROJECTOR), "projector")

    save(open_page(browser, f"{site.url}/events/open/", PHONE), "event")

    referee = open_page(browser, link("Referee"), PHONE)
    referee.locator(".tile").nth(1).click()
    for seat in (3, 0):
        referee.locator(".taps button").nth(seat).click()
    save(referee, "referee")

    scorer = open_page(browser, link("Scorer"), PHONE)
    scorer.locator("main a[href*='/tables/']").first.click()
    save(scorer, "cors-pad")

    scorer.locator(".eyebrow a").first.click()
    scorer.get_by_role("link", name="Open a table").click()
    scorer.get_by_role("link", name="Pocha").click()
    for seat in range(4):  # The last on the list, who are not at tonight's table.
        choice = scorer.locator(".seat select").nth(seat)
        choice.select_option(index=choice.locator("option").count() - 1 - seat)
    scorer.locator("[name=setting_hands]").select_option(index=3)
    scorer.get_by_role("button", name="Open a table").click()
    for bid in "213":
        scorer.locator(f"[data-whole='{bid}']").click()
    scorer.locator("#deal .primary").evaluate("save => save.scrollIntoView(false)")
    save(scorer, "pocha-pad")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(environment(folder, CCCJ_SITE_URL=ON_THE_WIFI), "--demo") as demo,
        sync_playwright() as playwright,
    ):
        take_all(playwright.chromium.launch(executable_path=shutil.which("chromium")), demo)
