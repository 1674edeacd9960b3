"""Addresses, forms and pages of the season that `a_season` makes."""

from django.urls import reverse

from tests.people import fields_of
from tests.seasons.samples import member


def url(name, *args):
    return reverse(f"seasons:{name}", args=["club", *args])


def seats(season, names):
    return {f"seat_{n}": member(season, name).pk for n, name in enumerate(names, 1)}


def result(season, scores, kind="King"):
    """The fields of a final result, from `{"Anna": 42, ...}`."""
    numbers = {f"result_{n}": score for n, score in enumerate(scores.values(), 1)}
    game = {"kind": season.kinds.get(name=kind).pk, "given": "score"}
    return game | seats(season, scores) | numbers


def previewed(page):
    """The consequences that a preview lists."""
    return fields_of(page)["consent-shown"]


def messages_on(page):
    return [" ".join(str(message).split()) for message in page.context["messages"]]


def ranking(client):
    """The public standings as `rank name points`."""
    rows = client.get(url("season")).context["standings"]
    return [f"{each.rank or '–'} {each.member} {float(each.points):g}" for each in rows]
