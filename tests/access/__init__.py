"""Every address against every role.

Each module here is one app's part of the table. `WHO` maps an address's name to those who may
use it. `build()` makes sample data, and returns the competition and the values for the
addresses' arguments. A value under "name.argument" is for that one address.
"""

import pkgutil
from importlib import import_module

from django.urls import URLResolver, get_resolver, reverse

OWNER = {"owner"}
ACCOUNTS = OWNER | {"account"}
ORGANISERS = OWNER | {"organiser"}
REFEREES = ORGANISERS | {"referee"}
DESKS = ORGANISERS | {"desk"}
SCORERS = ORGANISERS | {"scorer"}
STAFF = REFEREES | DESKS | SCORERS
EVERYONE = STAFF | ACCOUNTS | {"visitor", "organiser elsewhere"}

TABLES = {
    module.name: import_module(f"{__name__}.{module.name}")
    for module in pkgutil.iter_modules(__path__)
    if not module.name.startswith("test_")
}


def addresses(resolver=None, prefix="", arguments=()):
    """Yields the name of each address of the site, with the names of its arguments."""
    for pattern in (resolver or get_resolver()).url_patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from addresses(pattern, inner, names)
        else:
            yield f"{prefix}{pattern.name}", names


def sample_urls(table):
    """Builds a table's sample data, and returns its competition and a URL for each name."""
    competition, values = table.build()
    values = {"slug": competition.slug, **values}
    arguments = dict(addresses())
    return competition, {
        name: reverse(
            name, kwargs={a: values.get(f"{name}.{a}", values.get(a)) for a in arguments[name]}
        )
        for name in table.WHO
    }
