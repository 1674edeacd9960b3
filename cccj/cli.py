"""The `cccj` console script: it readies what a command needs, and words what goes wrong."""

import io
import os
import sys
from contextlib import suppress

import django
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.db import connections

from . import catalogues, data_folder

# Those of Django's own commands that read or write the data.
NEED_DATABASE = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "runserver",
    "shell",
}
# The demo must reach none of the real site's services, nor mail its sample addresses.
NOT_FOR_THE_DEMO = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
# The exit statuses that shells give for these signals.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main() -> None:
    _speak_utf8()
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        _fail("Stopped.", INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        sys.exit(PIPE_CLOSED)  # The reader has what it wanted, as with `| head`.
    except CommandError as error:
        _fail(str(error), error.returncode)
    except ImproperlyConfigured as error:
        _fail(str(error))
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        _fail(f"The database {settings.DATABASES['default']['NAME']} cannot be used: {cause}")
    except UnicodeEncodeError as error:
        _fail(f"This is not valid text: {error.object!r}")
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _run(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cccj.settings")
    name, *rest = arguments or ["help"]
    if "--demo" in rest:
        _switch_to_demo()
        rest = [each for each in rest if each != "--demo" or name == "serve"]
    with suppress(OSError):  # An installed package may be read-only, and comes compiled.
        catalogues.compile_changed()
    if name == "serve" and "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        # django-tables2 loads PostgreSQL's driver if it can, which takes 10 MB.
        sys.modules["psycopg"] = None  # type: ignore[assignment]
    django.setup()

    if name in {"help", "--help", "-h"} and not rest:
        print(_overview())
    elif name == "test":  # Django's own runner would find none, and call that a success.
        raise CommandError(f"Run the tests in a checkout, with `{settings.PYTHON} run.py test`.")
    elif name in _own_commands():
        _run_own(name, rest)
    elif name in {*management.get_commands(), "help"}:
        _run_djangos(name, rest)
    else:
        raise CommandError(f"There is no command “{name}”. `cccj help` lists them.", returncode=2)


def _run_own(name: str, arguments: list[str]) -> None:
    command = _load(name)
    command._called_from_command_line = True  # type: ignore[attr-defined]
    parser = command.create_parser("cccj", name)
    parser.allow_abbrev = False  # Or `--dem` would put sample data among the real.
    options = vars(parser.parse_args(arguments))
    try:
        if getattr(command, "needs_database", False):
            _prepare_database(upgrade=getattr(command, "needs_upgrade", True))
        command.execute(*options.pop("args", ()), **options)
    finally:
        connections.close_all()


def _run_djangos(name: str, arguments: list[str]) -> None:
    if name in NEED_DATABASE or (name == "migrate" and not {"--check", "--plan"} & {*arguments}):
        _prepare_database()
    elif "migrat" in name:
        data_folder.create(settings.DATA_DIR)
    management.execute_from_command_line(["cccj", name, *arguments])


def _prepare_database(*, upgrade: bool = True) -> None:
    from . import database  # It needs the models, which `django.setup` has loaded by now.

    database.prepare(upgrade=upgrade)


def _own_commands() -> list[str]:
    apps = management.get_commands()
    return sorted(name for name in apps if apps[name].startswith(("cccj", "tournaments.")))


def _load(name: str) -> BaseCommand:
    return management.load_command_class(management.get_commands()[name], name)


def _overview() -> str:
    commands = {name: _load(name) for name in _own_commands() if name != "makemessages"}
    lines = [f"  {name:18}{command.help}" for name, command in commands.items()]
    return "\n".join(["usage: cccj COMMAND [--demo] [--help] ...", "", *lines])


def _switch_to_demo() -> None:
    os.environ["CCCJ_DATA_DIR"] = str(data_folder.locate() / "demo")
    for name in NOT_FOR_THE_DEMO:
        os.environ.pop(name, None)


def _speak_utf8() -> None:
    """Windows would write to pipes and files in a code page that lacks ģ and ♠."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int = 1) -> None:
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    if message:
        print(f"cccj: {message}", file=sys.stderr)
    sys.exit(status)
