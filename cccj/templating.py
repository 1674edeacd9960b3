"""Django's templates, with what a page was given freed as soon as the page is rendered.

A request's context refers to itself. So it would keep a large event's whole day in memory until
the next full garbage collection, which `serve` runs seldom.
"""

from typing import Any

from django.http import HttpRequest
from django.template import base
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    template: base.Template

    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        given = make_context(context, request)
        try:
            return self.template.render(given)
        finally:
            given.dicts.clear()


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
