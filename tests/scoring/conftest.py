from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.scoring.hall import Https, Wifi
from tests.servers import Site, environment, url_of_test_database

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def ports(django_db_setup, tmp_path_factory):
    settings = {"DATABASE_URL": url_of_test_database(), "CCCJ_TRUSTED_PROXIES": "127.0.0.1"}
    with (
        Site(environment(tmp_path_factory.mktemp("data"), **settings)) as site,
        Https(tmp_path_factory.mktemp("nginx"), site) as https,
    ):
        yield {"http": site.port, "https": https.port}
        assert "Traceback" not in site.output


@pytest.fixture(params=["http", "https"])
def scheme(request):
    return request.param


@pytest.fixture
def phone(ports, scheme, transactional_db, visit, visit_as):
    """Opens a path on a phone with its own `wifi`, signed in as staff if that is given."""
    with ExitStack() as links:

        def open_page(path, staff=None, **options):
            wifi = Wifi(ports[scheme])
            links.callback(wifi.close)
            options["base_url"] = f"{scheme}://hall.test:{wifi.port}"
            page = visit_as(staff, **options) if staff else visit("/", **options)
            page.goto(path)
            assert page.evaluate("isSecureContext") == (scheme == "https")
            page.wifi = wifi
            return page

        yield open_page
