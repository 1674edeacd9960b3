"""Addresses of an event's publicity, by audience."""

from django.urls import include, path

from tournaments.core.asking import asking_button
from tournaments.core.models import Role
from tournaments.core.pages import button
from tournaments.registration.models import Event

from . import services
from .views import organiser, public

app_name = "publicity"

OVERVIEW = "publicity:overview"

for_anybody = [
    path("privacy/", public.privacy_page, name="privacy"),
    path("calendar.ics", public.calendar, name="calendar"),
    path("pictures/<slug:digest>.webp", public.picture, name="picture"),
    path("pictures/<slug:digest>/paper", public.paper_picture, name="paper-picture"),
]

for_organisers = [
    path("page/", organiser.overview, name="overview"),
    path("page/texts/", organiser.edit_texts, name="edit-texts"),
    path("page/privacy/", organiser.edit_privacy, name="edit-privacy"),
    path("page/pictures/<slug:use>/", organiser.upload, name="upload"),
    path(
        "page/pictures/<slug:digest>/remove/",
        asking_button(Event, services.remove_picture, Role.ORGANISER, then=OVERVIEW),
        name="remove-picture",
    ),
    path("page/sponsors/new/", organiser.edit_sponsor, name="add-sponsor"),
    path("page/sponsors/<int:sponsor_id>/", organiser.edit_sponsor, name="edit-sponsor"),
    path(
        "page/sponsors/<int:sponsor_id>/remove/",
        button(Event, services.remove_sponsor, Role.ORGANISER, then=OVERVIEW),
        name="remove-sponsor",
    ),
    path("again/", organiser.hold_again, name="again"),
]

urlpatterns = [path("events/<slug:slug>/", include(for_anybody + for_organisers))]
