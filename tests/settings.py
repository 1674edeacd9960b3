"""The real settings, with a throwaway data folder and quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["CCCJ_DATA_DIR"] = tempfile.mkdtemp(prefix="cccj-test-")
atexit.register(shutil.rmtree, os.environ["CCCJ_DATA_DIR"], ignore_errors=True)
# Playwright runs an event loop in the tests' own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from cccj.settings import *  # noqa: F403
from cccj.settings import DATA_DIR, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory: threads and server processes then lock it as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
