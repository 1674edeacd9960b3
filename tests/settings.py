"""The real settings, with a throwaway data folder and quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["CCCJ_DATA_DIR"] = tempfile.mkdtemp(prefix="cccj-test-")
atexit.register(shutil.rmtree, os.environ["CCCJ_DATA_DIR"], ignore_errors=True)
# The tests flush the cache and send mail, so they must not find a real site's services.
for name in ("REDIS_URL", "EMAIL_URL", "CCCJ_SITE_URL", "CCCJ_TRUSTED_PROXIES"):
    os.environ.pop(name, None)
# Playwright runs an event loop in the tests' own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from cccj import catalogues
from cccj.settings import *  # noqa: F403
from cccj.settings import DATA_DIR, DATABASES

catalogues.compile_changed()

PHONES_USE_LOOPBACK = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"] == "cccj.sqlite":
    # A file, not memory: threads and server processes then lock it as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # PostgreSQL gives unordered rows in any order, but seldom shows it. Here it always shows.
    options = DATABASES["default"]["OPTIONS"]
    reversed_rows = f"{options['init_command']}; PRAGMA reverse_unordered_selects=ON"
    DATABASES["default"]["OPTIONS"] = options | {"init_command": reversed_rows}
