"""Where a club's pages are, for the rest of the site."""

from tournaments.core.models import CLUB_PAGES

CLUB_PAGES |= {"public": "clubs:home", "workplace": "clubs:manage", "staff": "clubs:organisers"}
