import pytest
from playwright.sync_api import expect

from tests.servers import Site, environment, url_of_test_database, wait_for
from tournaments.core.models import Job

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def serving(django_db_setup, tmp_path_factory):
    env = environment(tmp_path_factory.mktemp("data"), DATABASE_URL=url_of_test_database())
    with Site(env) as site:
        yield site
        assert "Traceback" not in site.output


@pytest.fixture
def site(serving, transactional_db):
    """A real `cccj serve` on this test's database."""
    yield serving
    # A snapshot reads every table, so it would deadlock with the emptying of the database.
    wait_for(lambda: not Job.objects.filter(task="snapshot", state=Job.State.WAITING).exists())
