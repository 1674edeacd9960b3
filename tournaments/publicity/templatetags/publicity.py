"""What other apps' pages need to show an event's publicity."""

from django import template

from ..state import publicity_of

register = template.Library()
register.simple_tag(publicity_of)


@register.filter
def lines(text: object) -> list[str]:
    return [line for line in str(text).splitlines() if line]


@register.filter
def length_class(text: object, limits: str) -> str:
    """`length-0` for a text within the first limit, and so on: paper cannot scroll."""
    return f"length-{sum(len(str(text)) > int(limit) for limit in limits.split())}"
