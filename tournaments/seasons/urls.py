"""Addresses of a season: for everybody, for scorers, and for organisers."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.core.asking import asking_button
from tournaments.core.guides import guide
from tournaments.core.models import Role
from tournaments.core.pages import button
from tournaments.scoring import record_views
from tournaments.scoring import views as scoring
from tournaments.scoring.urls import pad_addresses

from .models import Season
from .services import seasons, striking, summer_clock, summer_plan, tables, timbes
from .services.members import delete_member
from .views import members, night, pad, public, results, settings, summer

app_name = "seasons"

for_everybody = [
    path("", public.season_page, name="season"),
    path("timbes/", public.calendar, name="calendar"),
    path("timbes/<int:timba_id>/", public.timba_page, name="timba"),
    path("games/<int:game_id>/", public.game_page, name="game"),
    path("players/<int:member_id>/", public.member_page, name="member"),
    path("rules/", public.rules, name="rules"),
    path("projector/", public.projector, name="projector"),
]

at_a_summer_tournament = [
    path("", summer.plan, name="summer"),
    path("games/", summer.add_games, name="plan-games"),
    path(
        "games/<int:planned_id>/drop/",
        button(Season, summer_plan.drop_planned, Role.ORGANISER),
        name="drop-planned",
    ),
    path(
        "games/<int:planned_id>/earlier/",
        button(Season, summer_plan.play_earlier, Role.ORGANISER),
        name="play-earlier",
    ),
    path("clock/", summer.correct_clock, name="clock"),
    path("start/", button(Season, summer_clock.start_clock, Role.SCORER), name="start-clock"),
    path("pause/", button(Season, summer_clock.pause, Role.SCORER), name="pause"),
    path(
        "pauses/<int:pause_id>/end/", button(Season, summer_clock.go_on, Role.SCORER), name="go-on"
    ),
]

at_a_night = [
    path("", night.night, name="night"),
    path("draw/", night.draw, name="draw"),
    path("table/", night.open_table, name="open-table"),
    path("paper/", results.copy_sheet, name="paper"),
    path("result/", results.enter_result, name="result"),
    path("change/", night.change_timba, name="change-timba"),
    path(
        "cancel/",
        asking_button(Season, timbes.cancel_timba, Role.ORGANISER, then="seasons:manage"),
        name="cancel-timba",
    ),
]

at_a_game = [
    path("result/", results.correct_result, name="correct-result"),
    path("suspend/", button(Season, tables.suspend, Role.SCORER), name="suspend"),
    path("resume/", button(Season, tables.resume, Role.SCORER), name="resume"),
    path("abandon/", button(Season, tables.abandon, Role.SCORER), name="abandon"),
    path("strike-out/", asking_button(Season, striking.strike_out, Role.SCORER), name="strike-out"),
    path("bring-back/", asking_button(Season, striking.bring_back, Role.SCORER), name="bring-back"),
]

at_a_pad = [
    *pad_addresses(Season, Role.SCORER),
    path("deals/<int:deal_id>/", pad.by_either_id(pad.change_deal), name="change-deal"),
    path("renuncis/", pad.renunci, name="renunci"),
    path("seats/", pad.reseat, name="reseat"),
    path("rules/", pad.agreement, name="agreement"),
]

# The addresses that version 1.0.0 had for the same things.
released = [
    path("record/<int:number>/", pad.scorer_page(record_views.record), name="old-record")
] + [
    path(
        f"{rows}/<int:deal_id>/{verb}/",
        pad.by_either_id(view, is_penalty=rows == "renuncis"),
        arguments,
        name=f"old-{rows}-{verb}",
    )
    for rows, removal in [("deals", "take-back"), ("renuncis", "withdraw")]
    for verb, view, arguments in [
        (removal, scoring.remove, {}),
        ("prefer", scoring.resolve, {"keep": "second"}),
        ("dismiss", scoring.resolve, {"keep": "first"}),
    ]
]

for_scorers: list[URLPattern | URLResolver] = [
    path("manage/", night.manage, name="manage"),
    path(
        "scorer-guide/",
        guide(Season, Role.SCORER, "seasons/guides/scorer.html"),
        name="scorer-guide",
    ),
    path("tonight/", night.tonight, name="tonight"),
    path("nights/<int:timba_id>/", include(at_a_night)),
    path("tables/<int:game_id>/", include(at_a_game)),
    path("tables/<int:table_id>/", include(at_a_pad + released)),
]

listing_button = button(Season, seasons.set_listed, Role.ORGANISER)

for_organisers = [
    path("members/", members.member_list, name="members"),
    path("members/<int:member_id>/", members.change, name="change-member"),
    path("members/<int:member_id>/scorer/", members.make_scorer, name="make-scorer"),
    path("members/<int:member_id>/merge/", members.merge, name="merge"),
    path("members/<int:member_id>/erase/", members.erase, name="erase"),
    path(
        "members/<int:member_id>/delete/",
        asking_button(Season, delete_member, Role.ORGANISER, then="seasons:members"),
        name="delete-member",
    ),
    path("guide/", guide(Season, Role.ORGANISER, "seasons/guides/organiser.html"), name="guide"),
    path("list/", listing_button, {"is_listed": True}, name="list"),
    path("unlist/", listing_button, {"is_listed": False}, name="unlist"),
    path("settings/", settings.details, name="settings"),
    path("settings/scoring/", settings.scoring, name="scoring"),
    path("settings/games/", settings.kinds, name="kinds"),
    path("settings/games/<int:kind_id>/", settings.kinds, name="change-kind"),
    path("close/", asking_button(Season, seasons.close_season, Role.ORGANISER), name="close"),
    path("reopen/", asking_button(Season, seasons.reopen_season, Role.ORGANISER), name="reopen"),
    path("next/", settings.next_season, name="next"),
]

urlpatterns = [
    path("seasons/new/", settings.create, name="create"),
    path("seasons/<slug:slug>/", include(for_everybody)),
    path("seasons/<slug:slug>/", include(for_scorers)),
    path("seasons/<slug:slug>/", include(for_organisers)),
    path("seasons/<slug:slug>/summer/", include(at_a_summer_tournament)),
]
