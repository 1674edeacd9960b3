"""Real servers for tests and benchmarks, each on a private loopback port and in its own folder."""

import math
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
import redis
from aiosmtpd.controller import Controller
from django.db import connection

ROOT = Path(__file__).resolve().parent.parent
CCCJ = [sys.executable, "-m", "cccj"]
CELERY = [sys.executable, "-m", "celery", "-A", "cccj"]
PATIENCE_SECONDS = 90


def missing(what):
    """A user's machine may lack a browser or a server. CI may not."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=PATIENCE_SECONDS):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {condition}"
        time.sleep(0.05)
    return value


def environment(data_dir, **settings):
    """For a process that knows of no database, Redis or mail server but those given."""
    ours = ("CCCJ_", "DJANGO_", "CELERY_", "DATABASE_URL", "REDIS_URL", "EMAIL_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "CCCJ_DATA_DIR": str(data_dir), "PYTHONPATH": str(ROOT), **settings}


class Process:
    """A program that runs for a `with` block, and can be killed and started again within it."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, **options):
        self.command, self.options = command, options

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cccj-server-"))
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def answers(self):
        return True

    def start(self):
        with (self.folder / "output").open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **{"cwd": self.folder, **self.options},
            )
        self.wait_for(self.answers)

    def wait_for(self, condition):
        """Fails with the program's output if it ends first, or the wait is in vain."""
        try:
            wait_for(lambda: self.process.poll() is not None or condition())
            assert self.process.poll() is None, f"{self.command} ended"
        except AssertionError as error:
            error.add_note(self.output)
            raise

    def kill(self):
        """As a power cut would: the program and its children, with no warning."""
        if self.process.poll() is None:
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()


class Site(Process):
    """`cccj serve`, with an `environment`."""

    def __init__(self, env, *arguments, program=CCCJ):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*program, "serve", "--port", str(self.port), *arguments], env=env)

    def answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False)
        return False


class Redis(Process):
    def __init__(self):
        program = shutil.which("redis-server") or missing("Redis")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__([program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""])

    def answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False


class Postbox:
    """A real SMTP server on the loopback, which refuses any address that starts with `nobody`."""

    def __init__(self):
        self.port, self.letters, self.server = free_port(), [], None
        self.allowance = math.inf  # Once it has taken so many, it asks to try later.

    def start(self):
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self.server.start()

    def stop(self):
        if self.server:
            self.server.stop()
        self.server = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody"):
            return "550 No such mailbox"
        if self.allowance < 1:
            return "451 Slow down"
        self.allowance -= 1
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Postgres(Process):
    """Made by `postgres()`. `url` names its first database, and `create_database` adds one."""

    stop_signal = signal.SIGINT  # Does not wait for clients to leave.

    def __init__(self, program, cluster, **options):
        self.port = free_port()
        self.url = self.url_of("postgres")
        settings = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        super().__init__([program, "-D", cluster, *settings], cwd=cluster, **options)

    def url_of(self, database):
        return f"postgres://cccj@127.0.0.1:{self.port}/{database}"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

    def create_database(self, name):
        with psycopg.connect(self.url, autocommit=True) as admin:
            admin.execute(f'CREATE DATABASE "{name}"')
        return self.url_of(name)


@contextmanager
def postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = Path(debian[-1] if debian else shutil.which("initdb") or missing("PostgreSQL"))
    with tempfile.TemporaryDirectory(prefix="cccj-postgres-") as cluster:
        account = {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            account = {"user": "postgres", "group": "postgres"}
            shutil.chown(cluster, **account)
        command = [initdb, cluster, "-U", "cccj", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(command, check=True, capture_output=True, cwd=cluster, **account)
        with Postgres(initdb.with_name("postgres"), cluster, **account) as server:
            yield server


def url_of_test_database():
    """The DATABASE_URL with which a server shares the database of the running test."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{config['NAME']}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{config['NAME']}").geturl()
