"""Pressing the day's buttons as a browser would."""

import html
import re

from django.urls import reverse

from tests.people import FormReader, fields_of


def url(name, *args):
    return reverse(f"knockout:{name}", args=["cup", *args])


def words(response):
    return html.unescape(" ".join(re.sub(r"<[^>]+>", " ", response.text).split()))


def button(client, page, name, *args):
    """A button as the page shows it now. Call it, then or later, to press it."""
    page, address = page if page.startswith("/") else url(page), url(name, *args)
    forms = re.findall(r"<form.*?</form>", client.get(page).text, re.DOTALL)
    (fields,) = FormReader(next(form for form in forms if f'action="{address}"' in form)).forms
    return lambda **more: client.post(
        address, fields | more, headers={"Referer": page}, follow=True
    )


def press(client, page, name, *args):
    return button(client, page, name, *args)()


def agree(client, preview, remedy=""):
    ruling = {"consent-remedy": remedy, "consent-reason": "Ruled"} if remedy else {}
    return client.post(preview.request["PATH_INFO"], fields_of(preview) | ruling, follow=True)


def told(response):
    """The messages at the top of the page."""
    return " ".join(" ".join(map(str, response.context["messages"])).split())
