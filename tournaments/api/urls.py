"""Addresses of the API."""

from django.urls import path
from django.views.generic import RedirectView
from ninja import NinjaAPI

from . import clubs, events, seasons
from .common import public
from .docs import ReferencePage

api = NinjaAPI(
    title="cccj API",
    version="1",
    description=(
        "What the public pages show, as JSON. It is read-only and needs no key. A page of a list "
        "has `items` and the `count` of them all; ask for another with `limit` and `offset`."
    ),
    docs=ReferencePage(),
    urls_namespace="api",
)
api.add_decorator(public, mode="view")
api.add_router("clubs", clubs.router)
api.add_router("events", events.router)
api.add_router("seasons", seasons.router)

urlpatterns = [
    path("api/v1/", RedirectView.as_view(pattern_name="api:openapi-view"), name="api-home"),
    path("api/v1/", api.urls),
]
