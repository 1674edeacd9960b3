import re
import subprocess

import pytest

from tests.live.phones import Phone
from tests.owner.conftest import PASSWORD, USER
from tests.servers import CCCJ, CELERY, Process, Redis, Site, environment

pytestmark = pytest.mark.servers


def test_a_running_worker_sends_through_the_server_that_is_set_up_later(provider, settings):
    with Redis() as redis:
        env = environment(settings.DATA_DIR, REDIS_URL=redis.url)
        subprocess.run([*CCCJ, "create_event", "cup", "--date", "2099-01-01"], env=env, check=True)
        command = [*CELERY, "worker", "--concurrency", "1"]
        with Process(command, env=env) as worker, Site(env) as site, Phone(site) as browser:
            worker.wait_for(lambda: "[queues]" in worker.output)
            link = re.search(r"/welcome/\S+", site.output)[0]
            browser.submit(
                link, {"username": "inese", "password1": PASSWORD, "password2": PASSWORD}
            )
            server = {"host": "127.0.0.1", "port": provider.port, "encryption": "starttls"}
            browser.submit(
                "/site/mail/", {"sender": USER, "password": PASSWORD, "test_to": USER, **server}
            )
            browser.submit("/events/cup/register/", {"name": "Anna", "email": "anna@example.org"})
            worker.wait_for(lambda: len(provider.letters) == 2)
    assert provider.letters[1]["To"] == "anna@example.org"
