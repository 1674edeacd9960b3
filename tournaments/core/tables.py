"""The base of every django-tables2 table."""

from collections.abc import Iterable
from typing import Any

import django_tables2 as tables
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class Table(tables.Table):
    """Rows sorted and, given `per_page`, paged as the request asks."""

    def __init__(
        self, rows: Iterable[object], request: HttpRequest, per_page: int = 0, **options: Any
    ) -> None:
        super().__init__(rows, **options)  # type: ignore[no-untyped-call]
        self.empty_text = self.empty_text or _("Nothing found.")
        tables.RequestConfig(request, paginate=False).configure(self)
        if per_page:
            # Django's get_page forgives any page number, and the visitor cannot set the size.
            self.paginator = Paginator(self.rows, per_page)
            self.page = self.paginator.get_page(request.GET.get("page"))
