"""What a version offers to programs and phones, read in the same way from each."""

import html
import inspect
import json
import pkgutil
import re
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import games
from tests.live.phones import Phone

RELEASES = Path(__file__).parent
# Slow to make, and their addresses are among the routes.
NOT_CRAWLED = re.compile(r"/papers/.|\.(csv|xlsx|json)$|[?#]|/join/|/carry/.")


def names():
    return {"routes": sorted(set(_routes())), "flags": sorted(_flags()), "games": _library()}


def _routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"<(\w+):\w+>", r"<\1>", str(pattern.pattern))
        yield from _routes(pattern, route) if isinstance(pattern, URLResolver) else [route]


def _flags():
    for name, app in get_commands().items():
        if app.startswith(("cccj", "tournaments.")):
            for action in load_command_class(app, name).create_parser("cccj", name)._actions:
                yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])


def _library():
    """Each public name that a module of `games` defines or exports, with its arguments."""
    found = {}
    modules = [each.name for each in pkgutil.walk_packages(games.__path__, "games.")]
    for module in map(import_module, ["games", *modules]):
        for name, value in vars(module).items():
            is_own = getattr(value, "__module__", None) == module.__name__ or name.isupper()
            if not name.startswith("_") and (is_own or name in getattr(module, "__all__", ())):
                found[f"{module.__name__}:{name}"] = arguments(value)
                for inner, member in vars(value).items() if inspect.isclass(value) else ():
                    if not inner.startswith("_"):
                        found[f"{module.__name__}:{name}.{inner}"] = arguments(member)
    return found


def arguments(value):
    function = getattr(value, "__init__", None) if inspect.isclass(value) else value
    return list(inspect.signature(function).parameters) if inspect.isfunction(function) else []


@contextmanager
def signed_in(site, links):
    with Phone(site) as phone:
        for link in links:
            assert phone.submit(link).status_code == 302
        yield phone


def crawl(phone, slugs):
    """Every page of these competitions that an organiser can reach by links."""
    pages, ahead = set(), ["/staff/"]
    while ahead:
        response = phone.get(ahead.pop())
        links = set(map(html.unescape, re.findall(r'href="(/[^"]*)"', response.text))) - pages
        ours = {path for path in links if {*path.split("/")} & {*slugs}}
        ours = {path for path in ours if not NOT_CRAWLED.search(path)}
        pages |= ours
        ahead += ours
    return sorted(path for path in pages if phone.get(path).status_code == 200)


def api_answers(phone):
    answers = {}

    def get(path):
        answer = answers[path] = phone.get(f"/api/v1/{path}").raise_for_status().json()
        return answer.get("items", []) if isinstance(answer, dict) else []

    for kind in ("events", "seasons"):
        for root in (f"{kind}/{each['slug']}" for each in get(kind)):
            for part in ("", "/standings", "/records"):
                get(root + part)
            for stage in get(f"{root}/stages") if kind == "events" else ():
                tables = f"{root}/stages/{stage['number']}/tables"
                for table in get(tables):
                    get(f"{tables}/{table['number']}")
                    get(f"{tables}/{table['number']}/deals")
            for game in get(f"{root}/games") if kind == "seasons" else ():
                get(f"{root}/games/{game['id']}")
                get(f"{root}/games/{game['id']}/deals")
    return answers


def queued(storage):
    items = [json.loads(item) for name, item in storage.items() if name.startswith("cccj:queue:")]
    return sorted(items, key=lambda item: (item["queue"], item["turn"]))


def send(phone, item):
    answer = phone.submit(item["url"], dict(item["fields"]), {"X-Queue-Key": item["key"]}).json()
    assert answer["key"] == item["key"]
    return answer["outcome"]


def send_what_waits(phone, frozen):
    for path, fields in frozen["forms"]:
        assert phone.submit(path, fields).status_code == 302
    return [send(phone, item) for item in queued(frozen["storage"])]
