"""The base of every django-tables2 table."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import django_tables2 as tables
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .browsing import one_page


class Table(tables.Table):
    """Rows sorted and, given `per_page`, paged as the request asks."""

    def __init__(
        self, rows: Iterable[object], request: HttpRequest, per_page: int = 0, **options: Any
    ) -> None:
        super().__init__(rows, **options)  # type: ignore[no-untyped-call]
        self.empty_text = self.empty_text or _("Nothing found.")
        tables.RequestConfig(request, paginate=False).configure(self)
        if per_page:
            # Unlike the library's own paging, this does not let the visitor set the size.
            self.page = one_page(request, cast(Sequence[object], self.rows), per_page)
