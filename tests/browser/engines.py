"""WebKit and Firefox, as Debian ships them, driven by Selenium.

Each has the site under test as its proxy for every address. So nothing leaves the loopback, and
`HALL` is plain HTTP under a name that browsers do not count as secure, as in a real hall.
"""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.servers import Process, missing

HALL = "http://hall.test"
NO_BACKGROUND_CONNECTIONS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


class Screen(Process):
    """A virtual display, which chooses its own number."""

    def __init__(self):
        program = shutil.which("Xvfb") or missing("Xvfb")
        super().__init__([program, "-displayfd", "1", "-nolisten", "tcp", "-noreset"])

    def answers(self):
        return re.search(r"^(\d+)\n", self.output, re.MULTILINE)

    @property
    def environment(self):
        return {"PATH": os.defpath, "HOME": str(self.folder), "DISPLAY": f":{self.answers()[1]}"}


def through(site):
    address = f"127.0.0.1:{site.port}"
    return Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})


@contextmanager
def webkit(site):
    driver = shutil.which("WebKitWebDriver") or missing("WebKitWebDriver")
    programs = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(programs, None) or missing("WebKit's MiniBrowser"))
    options.add_argument("--automation")
    options.proxy = through(site)
    with Screen() as screen:
        service = webdriver.WebKitGTKService(driver, env=screen.environment)
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def firefox(site):
    driver = shutil.which("geckodriver") or missing("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or missing("Firefox ESR")
    options.preferences.update(NO_BACKGROUND_CONNECTIONS)
    options.proxy = through(site)
    with Screen() as screen:
        # Or it ignores the preference for its settings server.
        env = {**screen.environment, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
        with webdriver.Firefox(options, webdriver.FirefoxService(driver, env=env)) as browser:
            yield browser
