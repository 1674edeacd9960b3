"""Showing season points and names."""

from django import template

from ..names import short_name
from ..rounding import points

register = template.Library()
register.filter(points)
register.filter(short_name)
