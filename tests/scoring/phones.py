"""Phones without a browser: each holds the page that it last loaded, and a queue."""

import re
from itertools import count

from tests.knockout.samples import seated_event, seats, table
from tests.people import ORGANISER, FormReader, client_of, go_ahead
from tests.seasons.samples import a_season, a_table
from tournaments.scoring.pad import pad_of

MINUTE = 60_000
keys = count(1)


class Table:
    """A table, with the results "a", "b" and "c" as a phone sends them and as the log has them."""

    def __init__(self, competition, table_id, role, results, figures):
        self.competition, self.table_id, self.role = competition, table_id, role
        self.results, self.figures = results, figures

    @property
    def pad(self):
        return pad_of(self.competition, ORGANISER, self.table_id)

    @property
    def sheet(self):
        """What counts, and after a slash what waits for a ruling."""
        names = {figures: name for name, figures in self.figures.items()}
        state = self.pad.state
        lists = (state.in_turn, state.disputes)
        words = ("".join(names[state.figures(deal)] for deal in each) for each in lists)
        return "/".join(words).rstrip("/")

    def phone(self, name="Rihards", role=None, url=None):
        staff = self.competition.staff.create(name=name, role=role or self.role)
        return Phone(self, client_of(staff), url or self.pad.url)


class Phone:
    def __init__(self, table, client, url):
        self.table, self.client, self.url = table, client, url
        self.look()

    def look(self):
        self.page = self.client.get(self.url).text
        forms = FormReader(self.page).forms
        self.hidden = next((form for form in forms if "after" in form), {})
        return self.page

    def save(self, name, minutes_ago=0):
        """Queues a deal, after whatever this phone has seen or queued before."""
        key, fields = f"key-{next(keys)}", {**self.hidden, **self.table.results[name]}
        number = "number" if "number" in fields else "deal"
        self.hidden = {**self.hidden, "after": key, number: [int(fields[number][0]) + 1]}
        return key, fields, minutes_ago

    def changed(self, item, name=None):
        """The item with another result or, with none, taken back."""
        key, fields, minutes_ago = item
        change = self.table.results[name] if name else {"taken_back": 1}
        return f"key-{next(keys)}", {**fields, **change, "changes": key}, minutes_ago

    def send(self, *items):
        outcomes = []
        for key, fields, minutes_ago in items:
            headers = {"X-Queue-Key": key, "X-Queue-Age": str(minutes_ago * MINUTE)}
            url = f"{self.url}renuncis/" if "seen" in fields else self.url
            self.answer = self.client.post(url, fields, headers=headers).json()
            outcomes.append(self.answer["outcome"])
        return " ".join(outcomes)

    def enter(self, name, minutes_ago=0):
        self.look()
        return self.send(self.save(name, minutes_ago))

    def rule(self, keep, page=None):
        """Answers the first question on the page, and goes ahead if that shows a preview."""
        page = page or self.look()
        form = re.search(r'<section class="notice error question".*?</form>', page, re.DOTALL)[0]
        assert f'value="{keep}"' in form
        url = re.search(r'action="(.*?)"', form)[1]
        fields = {**FormReader(form).forms[0], "keep": keep, "next": self.url}
        answer = self.client.post(url, fields, follow=True)
        self.preview = answer.text if "Before anything changes" in answer.text else ""
        return (go_ahead(self.client, answer) if self.preview else answer).text


def at_cukas():
    event = seated_event(8)
    state = table(event)
    orders = {"a": (1, 2, 3, 4), "b": (4, 1, 2, 3), "c": (4, 3, 2, 1)}
    results = {
        name: {"order": ",".join(map(str, seats(state, *order)))} for name, order in orders.items()
    }
    figures = {"a": "1 2 3 4", "b": "2 3 4 1", "c": "4 3 2 1"}
    return Table(event, state.pk, "referee", results, figures)


def at_cors():
    season = a_season()
    game = a_table(season)
    ids = list(game.seats.values_list("pk", flat=True))

    def taken(*hearts, queen):
        return {f"hearts_{s}": n for s, n in zip(ids, hearts, strict=True)} | {"queen": ids[queen]}

    results = {
        "a": taken(13, 0, 0, 0, queen=1),
        "b": taken(12, 1, 0, 0, queen=0),
        "c": taken(0, 0, 13, 0, queen=3),
    }
    figures = {"a": "13 13 0 0", "b": "25 1 0 0", "c": "0 0 13 13", "R": "R 0 0 0", "S": "0 R 0 0"}
    return Table(season, game.pk, "scorer", results, figures)
