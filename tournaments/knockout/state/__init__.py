"""The state of the day, derived from its facts in a fixed number of queries."""

from .day import Day, Offer
from .loading import current_day, load_day, load_table
from .placings import Placing, placings
from .stage import StageState
from .table import Fate, Standing, TableState

__all__ = [
    "Day",
    "Fate",
    "Offer",
    "Placing",
    "StageState",
    "Standing",
    "TableState",
    "current_day",
    "load_day",
    "load_table",
    "placings",
]
