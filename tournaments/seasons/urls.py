"""Addresses of a season: for everybody, for scorers, and for organisers."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.core.models import Role
from tournaments.core.pages import button

from .models import Season
from .services import deals, renuncis, seasons, tables, timbes
from .views import members, night, pad, public, settings
from .views.pad import correcting_button

app_name = "seasons"

for_everybody = [
    path("", public.season_page, name="season"),
    path("timbes/", public.calendar, name="calendar"),
    path("timbes/<int:timba_id>/", public.timba_page, name="timba"),
    path("games/<int:game_id>/", public.game_page, name="game"),
    path("players/<int:member_id>/", public.member_page, name="member"),
    path("rules/", public.rules, name="rules"),
]

at_a_night = [
    path("", night.night, name="night"),
    path("draw/", night.draw, name="draw"),
    path("table/", night.open_table, name="open-table"),
    path("paper/", night.copy_sheet, name="paper"),
    path("result/", night.enter_result, name="result"),
    path("change/", night.change_timba, name="change-timba"),
    path(
        "cancel/",
        button(Season, timbes.cancel_timba, Role.ORGANISER, then="seasons:manage"),
        name="cancel-timba",
    ),
]

at_a_game = [
    path("", pad.pad_page, name="pad"),
    path("result/", night.correct_result, name="correct-result"),
    path("seats/", pad.reseat, name="reseat"),
    path("suspend/", button(Season, tables.suspend, Role.SCORER), name="suspend"),
    path("resume/", button(Season, tables.resume, Role.SCORER), name="resume"),
    path("abandon/", button(Season, tables.abandon, Role.SCORER), name="abandon"),
    path("strike-out/", button(Season, tables.strike_out, Role.SCORER), name="strike-out"),
    path("bring-back/", button(Season, tables.bring_back, Role.SCORER), name="bring-back"),
    path("record/<int:number>/", pad.record, name="record"),
    path("deals/<int:deal_id>/", pad.change_deal, name="change-deal"),
    path("deals/<int:deal_id>/take-back/", correcting_button(deals.take_back), name="take-back"),
    path("deals/<int:deal_id>/prefer/", correcting_button(deals.prefer_rival), name="prefer-deal"),
    path(
        "deals/<int:deal_id>/dismiss/",
        button(Season, deals.dismiss_rival, Role.SCORER),
        name="dismiss-deal",
    ),
    path("renuncis/", pad.renunci, name="renunci"),
    path(
        "renuncis/<int:renunci_id>/withdraw/",
        correcting_button(renuncis.withdraw_renunci),
        name="withdraw-renunci",
    ),
    path(
        "renuncis/<int:renunci_id>/prefer/",
        correcting_button(renuncis.prefer_rival),
        name="prefer-renunci",
    ),
    path(
        "renuncis/<int:renunci_id>/dismiss/",
        button(Season, renuncis.dismiss_rival, Role.SCORER),
        name="dismiss-renunci",
    ),
]

for_scorers: list[URLPattern | URLResolver] = [
    path("manage/", night.manage, name="manage"),
    path("tonight/", night.tonight, name="tonight"),
    path("nights/<int:timba_id>/", include(at_a_night)),
    path("tables/<int:game_id>/", include(at_a_game)),
]

for_organisers = [
    path("members/", members.member_list, name="members"),
    path("members/<int:member_id>/", members.change, name="change-member"),
    path("members/<int:member_id>/scorer/", members.make_scorer, name="make-scorer"),
    path("members/<int:member_id>/merge/", members.merge, name="merge"),
    path("members/<int:member_id>/erase/", members.erase, name="erase"),
    path("settings/", settings.details, name="settings"),
    path("settings/scoring/", settings.scoring, name="scoring"),
    path("settings/games/", settings.kinds, name="kinds"),
    path("settings/games/<int:kind_id>/", settings.kinds, name="change-kind"),
    path("close/", button(Season, seasons.close_season, Role.ORGANISER), name="close"),
    path("reopen/", button(Season, seasons.reopen_season, Role.ORGANISER), name="reopen"),
    path("next/", settings.next_season, name="next"),
]

urlpatterns = [
    path("seasons/new/", settings.create, name="create"),
    path("seasons/<slug:slug>/", include(for_everybody)),
    path("seasons/<slug:slug>/", include(for_scorers)),
    path("seasons/<slug:slug>/", include(for_organisers)),
]
