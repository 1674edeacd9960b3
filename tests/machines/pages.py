"""A page as it was loaded, and the forms on it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit
from xml.etree.ElementTree import Element, SubElement

from django.urls import resolve

NEVER_CLOSED = {"br", "hr", "img", "input", "link", "meta"}


class Tree(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag, attributes):
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attributes})
        if tag not in NEVER_CLOSED:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag == self.open[-1].tag:
            self.open.pop()

    def handle_data(self, data):
        SubElement(self.open[-1], "text").text = data


@lru_cache(64)
def parse(html):
    tree = Tree()
    tree.feed(html[html.index("<main") : html.index("</main>")])
    return tree.open[0]


def text(element):
    return " ".join("".join(element.itertext()).split())


def having(element, style):
    return [each for each in element.iter() if style in each.get("class", "").split()]


def fields_in(form):
    """What a browser would send of a form that nobody has touched."""
    fields = {}
    for each in form.iterfind(".//input[@name]"):
        is_tick = each.get("type") in {"checkbox", "radio"}
        if not is_tick or "checked" in each.attrib:
            fields.setdefault(each.get("name"), []).append(each.get("value", "on" * is_tick))
    for each in form.iterfind(".//select[@name]"):
        options = each.findall(".//option[@selected]") or each.findall(".//option")
        fields[each.get("name")] = [options[0].get("value")]
    return fields


@dataclass
class Form:
    """A form together with one of its buttons."""

    page: str
    action: str
    fields: dict
    element: Element

    @cached_property
    def target(self):
        return resolve(urlsplit(self.action).path)

    def is_for(self, name, **details):
        """`name` is its address's; a detail is an argument of that address, or a field."""
        known = {key: values[0] for key, values in self.fields.items()} | self.target.kwargs
        has_details = all(str(known.get(key)) == str(value) for key, value in details.items())
        return self.target.url_name == name and has_details

    def choices(self, name):
        return [each.get("value") for each in self.element.iterfind(f".//input[@name='{name}']")]


class Page:
    def __init__(self, response):
        query = response.request.get("QUERY_STRING")
        self.address = response.request["PATH_INFO"] + (f"?{query}" if query else "")
        self.html = response.text

    @cached_property
    def main(self):
        return parse(self.html)

    @cached_property
    def forms(self):
        return [
            Form(
                self.address,
                urljoin(self.address, button.get("formaction") or form.get("action", "")),
                fields_in(form)
                | ({button.get("name"): [button.get("value")]} if button.get("name") else {}),
                form,
            )
            for form in self.main.iterfind(".//form[@method='post']")
            for button in form.iter("button")
            if button.get("type", "submit") == "submit" or button is form.find(".//button")
        ]

    def find(self, name, **details):
        return next((form for form in self.forms if form.is_for(name, **details)), None)

    def form(self, name, **details):
        form = self.find(name, **details)
        assert form, f"{self.address} has no form for {name} {details}"
        return form

    @property
    def preview(self):
        """The form that goes ahead, if this page shows consequences or asks a question first."""
        asking = (f for f in self.forms if f.fields.keys() & {"consent-signature", "lookalike"})
        return next(asking, None)

    @property
    def refusal(self):
        errors = [*self.main.iterfind(".//p[@role='alert']"), *having(self.main, "errorlist")]
        return " ".join(text(each) for each in errors if "hidden" not in each.attrib)
