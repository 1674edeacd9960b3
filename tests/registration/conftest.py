import pytest

from tests.registration.samples import make_event
from tests.servers import Postbox


@pytest.fixture
def event(db):
    return make_event()


@pytest.fixture
def postbox(settings):
    box = Postbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    box.start()
    yield box
    box.stop()
