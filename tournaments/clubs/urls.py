"""Addresses of a club: for everybody, and for its organisers."""

from django.urls import include, path

from tournaments.core.asking import asking_button
from tournaments.core.models import Club, Role
from tournaments.core.views import staff
from tournaments.seasons.services.splitting import undo_merge
from tournaments.seasons.services.titles import remove_title

from .services import remove_logo
from .views import organiser, people, public
from .views.organiser import organiser_page

app_name = "clubs"

for_everybody = [
    path("", public.home, name="home"),
    path("honours/", public.honours_page, name="honours"),
    path("all-time/", public.all_time_page, name="all-time"),
    path("records/", public.records_page, name="records"),
    path("ratings/", public.ratings_page, name="ratings"),
    path("players/<int:person_id>/", public.career_page, name="career"),
    path("embed/", public.embed, name="embed"),
    path("logos/<slug:digest>/", public.logo, name="logo"),
    path("logos/<slug:digest>/paper", public.paper_logo, name="paper-logo"),
]

for_organisers = [
    path("manage/", organiser.manage, name="manage"),
    path("settings/", organiser.details, name="settings"),
    path("settings/logo/", organiser.upload_logo, name="upload-logo"),
    path(
        "settings/logo/remove/",
        asking_button(Club, remove_logo, Role.ORGANISER),
        name="remove-logo",
    ),
    path("join/", organiser.join, name="join"),
    path("organisers/", organiser.organisers, name="organisers"),
    path("organisers/<int:staff_id>/", organiser_page(staff.invitation), name="invitation"),
    path("organisers/<int:staff_id>/revoke/", organiser_page(staff.revoke), name="revoke"),
    path("log/", organiser_page(staff.audit_log), name="log"),
    path("titles/", organiser.past_titles, name="titles"),
    path(
        "titles/<int:title_id>/remove/",
        asking_button(Club, remove_title, Role.ORGANISER),
        name="remove-title",
    ),
    path("people/", people.people_list, name="people"),
    path("people/<int:person_id>/", people.change, name="person"),
    path("people/<int:person_id>/merge/", people.merge, name="merge"),
    path("people/<int:person_id>/split/", people.split, name="split"),
    path("people/<int:person_id>/erase/", people.erase, name="erase"),
    path(
        "mergers/<int:merger_id>/undo/",
        asking_button(Club, undo_merge, Role.ORGANISER, then="clubs:people"),
        name="undo-merge",
    ),
]

urlpatterns = [
    path("clubs/new/", organiser.create, name="create"),
    path("clubs/<slug:slug>/", include(for_everybody + for_organisers)),
]
