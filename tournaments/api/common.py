"""What the parts of the API share: paging, caching, and a competition's basic facts."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination

from tournaments.core.models import Competition
from tournaments.core.pages import View
from tournaments.core.public import public_page


class Paging(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(100, ge=1, le=500, description="How many items, up to 500.")
        offset: int = Field(0, ge=0, le=10**9, description="How many items to skip.")


class CompetitionOut(Schema):
    slug: str
    name: str
    status: Competition.Status
    is_rehearsal: bool
    language: str
    time_zone: str
    version: str = Field(description="Changes whenever anything in the competition does.")
    club: str = Field(description="The slug of its club.")

    @staticmethod
    def resolve_club(competition: Competition) -> str:
        return competition.club.slug


def public(view: View) -> View:
    """Cache a competition's answers as its pages are, and let any site's scripts read them."""

    @public_page(Competition)
    def cached(request: HttpRequest, competition: Competition, **kwargs: Any) -> HttpResponseBase:
        return view(request, slug=competition.slug, **kwargs)

    @wraps(view)
    def serve(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            response = (cached if "slug" in kwargs else view)(request, **kwargs)
        except Http404:
            response = JsonResponse({"detail": "Not Found"}, status=404)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return serve
