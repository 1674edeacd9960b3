"""Showing season points, names, times and rules."""

from django import template

from tournaments.core.rounding import points
from tournaments.formats.summer import hours_and_minutes

from ..names import short_name
from ..state.rules import agreed, clauses

register = template.Library()
register.filter(points)
register.filter(short_name)
register.filter(hours_and_minutes)
register.filter(agreed)
register.filter(clauses)
