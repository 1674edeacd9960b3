"""A tiny site that uses all the live markup: a board of notes, which are audit entries."""

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from cccj import urls
from tournaments.core.actions import PUBLIC, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Competition, Role
from tournaments.core.pages import acknowledge, page

TEMPLATE = """{% extends "base.html" %}{% block content %}
<div id="board" data-live>
  <ol>{% for note in notes %}
    <li><b>{{ note.facts.text }}</b><form action="/{{ note.pk }}/"><input name="remark"></form></li>
  {% endfor %}</ol>
  <details><summary>More</summary><p id="count">{{ notes|length }}</p></details>
  <p id="kept" data-keep>{{ notes|length }}</p>
  <time data-countdown="{{ request.GET.until|default:0 }}" data-over="Time is up"></time>
  <form method="post" action="/board/write/" data-queue="notes" data-label="A note">
    {% post_fields %}<input name="text"><button name="tone" value="calm">Write</button>
  </form>
  <form action="/healthz" data-needs-sent="notes"><button>Finish</button></form>
</div>{% endblock %}"""


@action()
def write(competition, actor, text):
    if text == "rude":
        raise Refusal("rude", "That is <rude>.")
    log(competition, actor, "competition.created", text=text)


def note(competition, text):
    write(competition, PUBLIC, text)


def written(competition):
    return competition.audit_entries.filter(facts__has_key="text")


def notes(competition):
    return [each.facts["text"] for each in written(competition).reverse()]


@page(Competition, Role.REFEREE)
def board(request, competition, actor):
    template = engines["django"].from_string(TEMPLATE)
    return HttpResponse(template.render({"notes": written(competition)}, request))


@page(Competition, Role.REFEREE)
def add(request, competition, actor):
    write(competition, actor, request.POST["text"])
    return acknowledge(request, "saved")


urlpatterns = [
    path("board/", board, {"slug": "cup"}),
    path("board/write/", add, {"slug": "cup"}),
    *urls.urlpatterns,
]
