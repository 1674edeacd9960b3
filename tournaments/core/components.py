"""Template tags and filters that every template has, with no `load`."""

from functools import lru_cache
from typing import Any

import segno
from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from . import disk, money, names, outbox, pages
from .models import Competition, new_token

register = template.Library()
register.filter("money", money.money)
register.filter("listing", names.listing)


@register.simple_tag(takes_context=True)
def post_fields(context: RequestContext) -> SafeString:
    """What every POST form carries: the CSRF token, and a key that makes a retry harmless."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">',
        context["csrf_token"],
        new_token(),
    )


@register.inclusion_tag("components/button.html")
def button(
    label: str, name: str, *args: object, style: str = "", **fields: object
) -> dict[str, Any]:
    """A button that posts `fields` to the address of that name and those arguments."""
    return {"label": label, "url": reverse(name, args=args), "style": style, "fields": fields}


@register.simple_tag(takes_context=True)
def tab(
    context: RequestContext, label: str, name: str, *args: object, also: str = ""
) -> SafeString:
    """A link of a navigation bar, marked on its page and on those whose names `also` begins."""
    url, match = reverse(name, args=args), getattr(context.request, "resolver_match", None)
    is_above = match and match.view_name.startswith(tuple(also.split()))
    current = "page" if context.request.path == url else "true" if is_above else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
@lru_cache(maxsize=2048)
def row_url(name: str, *args: str | int) -> str:
    """As `url`, for the rows of a long table, where that would take a third of the time."""
    return reverse(name, args=args)


@register.simple_tag(takes_context=True)
def absolute(context: RequestContext, path: str) -> str:
    """Empty while phones cannot reach the site."""
    return pages.for_phones(path, getattr(context, "request", None))


@register.inclusion_tag("components/unreachable.html", takes_context=True)
def warn_if_unreachable(context: RequestContext) -> dict[str, Any]:
    """Tells staff why there are no links and QR codes, and how to get them."""
    return {"is_local": not absolute(context, "/"), "user": context.get("user")}


@register.simple_tag
@lru_cache(maxsize=512)  # A pad shows its table's code, and fetches itself after every deal.
def qr(url: str) -> SafeString:
    """A QR code as inline SVG. Put the same address beside it, as a link or as text."""
    svg = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None)
    return format_html('<span class="qr" aria-hidden="true">{}</span>', mark_safe(svg))


@register.inclusion_tag("components/failed_jobs.html")
def failed_jobs(competition: Competition) -> dict[str, Any]:
    """What an organiser must know of the machine: its failed jobs, and a disk that is filling."""
    jobs = outbox.troubled(competition)
    return {
        "competition": competition,
        "count": jobs.count(),
        "latest": jobs.last(),
        "disk": disk.state(),
    }
