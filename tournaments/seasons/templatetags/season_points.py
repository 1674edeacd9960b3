"""Showing season points and names."""

from django import template

from tournaments.core.rounding import points

from ..names import short_name

register = template.Library()
register.filter(points)
register.filter(short_name)
