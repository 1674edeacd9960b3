"""A Cūkas event's addresses, by audience."""

from django.urls import include, path

from tournaments.core.asking import asking_button
from tournaments.core.guides import guide
from tournaments.core.models import Role
from tournaments.core.pages import button
from tournaments.registration.models import Event
from tournaments.scoring.revoked import also_from_revoked
from tournaments.scoring.urls import pad_addresses
from tournaments.scoring.views import pad_page

from .services import clock, cup, departures, hall, notes, seating, stages, tables
from .views import cup as cup_views
from .views import hall as hall_views
from .views import organiser, player, public, referee, sharing
from .views.table_pass import table_pass

app_name = "knockout"


CONTROL = "knockout:control"

for_anybody = [
    path("", public.event_page, name="event"),
    path("rules/", public.rules_page, name="rules"),
    path("projector/", public.projector, name="projector"),
    path("stages/<int:number>/", public.stage_page, name="stage"),
    path("stages/<int:number>/tables/<int:table_number>/", public.table_page, name="table"),
    path("players/<int:number>/", player.player_page, name="player"),
    path("me/<slug:token>/", player.ticket_page, name="ticket"),
    path("players/<int:number>/picture.jpg", sharing.player_picture, name="player-picture"),
    path("preview.jpg", sharing.event_picture, name="preview"),
    path("report/", sharing.report_page, name="report"),
    path("pass/<slug:token>/", table_pass, name="table-pass"),
]

at_a_table = [
    *pad_addresses(Event, Role.REFEREE),
    # As version 1.0.0 queued it.
    path("deals/", also_from_revoked(referee.referee_page(pad_page)), name="enter-deal"),
    path("sheet/", referee.sheet, name="sheet"),
    path("tie/", referee.settle_tie, name="tie"),
    path("tie/lot/", referee.draw_lots, name="tie-lot"),
    path("tie/undo/", asking_button(Event, tables.undo_tie_break, Role.REFEREE), name="tie-undo"),
    path("extend/", button(Event, clock.extend, Role.REFEREE), name="extend"),
    path("confirm/", referee.confirm, name="confirm"),
    path("reopen/", asking_button(Event, tables.reopen, Role.REFEREE), name="reopen"),
    path("renew-pass/", referee.renew_pass, name="renew-pass"),
    path("notes/", referee.add_note, name="add-note"),
    path(
        "players/<int:number>/leave/",
        asking_button(Event, cup.leave_table, Role.REFEREE),
        name="cup-leave",
    ),
    path(
        "players/<int:number>/return/",
        asking_button(Event, cup.return_to_table, Role.REFEREE),
        name="cup-return",
    ),
]

of_the_cup = [
    path("", cup_views.cup_page, name="cup"),
    path("rounds/<int:number>/", cup_views.round_page, name="round"),
    path("players/", cup_views.players, name="cup-players"),
    path("players/<int:number>/join/", cup_views.join, name="cup-join"),
    path("players/<int:number>/stop/", cup_views.stop, name="cup-stop"),
    path("me/<slug:token>/join/", cup_views.choose, {"plays": True}, name="cup-join-own"),
    path("me/<slug:token>/stop/", cup_views.choose, {"plays": False}, name="cup-stop-own"),
    path("on/", button(Event, cup.switch_on, Role.ORGANISER), name="cup-on"),
    path("off/", asking_button(Event, cup.switch_off, Role.ORGANISER), name="cup-off"),
    path("seating/", cup_views.seating, name="cup-seating"),
    path("draw/", asking_button(Event, cup.draw_again, Role.ORGANISER), name="cup-draw"),
]

of_the_hall = [
    path("", hall_views.hall_page, name="hall"),
    path("kept/", hall_views.keep, name="keep-table"),
    path(
        "kept/<int:number>/remove/",
        button(Event, hall.free_table, Role.ORGANISER),
        name="free-table",
    ),
    path("names/", hall_views.name, name="name-tables"),
    path(
        "names/<int:name_id>/remove/",
        button(Event, hall.unname_tables, Role.ORGANISER),
        name="unname-tables",
    ),
    path("referees/", hall_views.assign, name="assign-tables"),
    path(
        "referees/<int:range_id>/remove/",
        button(Event, hall.unassign_tables, Role.ORGANISER),
        name="unassign-tables",
    ),
]

for_organisers = [
    path("", organiser.control, name="control"),
    path("guide/", guide(Event, Role.ORGANISER, "knockout/guides/organiser.html"), name="guide"),
    path("more/", organiser.more, name="more"),
    path("plan/", organiser.plan, name="plan"),
    path("draw/", organiser.draw, name="draw"),
    path("seating/", organiser.seating_page, name="seating"),
    path("seating/change/", organiser.reseat, name="reseat"),
    path("draft/repair/", button(Event, stages.repair_draft, Role.ORGANISER), name="repair"),
    path(
        "draft/discard/",
        button(Event, stages.discard_draft, Role.ORGANISER, then=CONTROL),
        name="discard",
    ),
    path(
        "draft/<int:stage_id>/publish/",
        button(Event, stages.publish, Role.ORGANISER, then=CONTROL),
        name="publish",
    ),
    path(
        "stages/<int:number>/take-back/",
        asking_button(Event, stages.take_back, Role.ORGANISER),
        name="take-back",
    ),
    path("stages/<int:number>/start/", button(Event, clock.start, Role.ORGANISER), name="start"),
    path("stages/<int:number>/pause/", button(Event, clock.pause, Role.ORGANISER), name="pause"),
    path("stages/<int:number>/resume/", button(Event, clock.resume, Role.ORGANISER), name="resume"),
    path("players/", organiser.players, name="players"),
    path("players/<int:number>/leave/", organiser.leave, name="leave"),
    path(
        "players/<int:number>/reinstate/",
        asking_button(Event, departures.reinstate, Role.ORGANISER),
        name="reinstate",
    ),
    path(
        "players/<int:number>/seat/",
        asking_button(Event, seating.seat_latecomer, Role.ORGANISER),
        name="seat-late",
    ),
    path(
        "offers/<int:number>/accept/",
        asking_button(Event, departures.accept_offer, Role.ORGANISER),
        name="accept",
    ),
    path("offers/<int:number>/decline/", organiser.decline, name="decline"),
    path(
        "answers/<int:ruling_id>/undo/",
        asking_button(Event, departures.undo_answer, Role.ORGANISER),
        name="unanswer",
    ),
]

urlpatterns = [
    path("events/<slug:slug>/", include(for_anybody)),
    path("events/<slug:slug>/tables/", referee.table_list, name="tables"),
    path("events/<slug:slug>/tables/<int:table_id>/", include(at_a_table)),
    path(
        "events/<slug:slug>/referee-guide/",
        guide(Event, Role.REFEREE, "knockout/guides/referee.html"),
        name="referee-guide",
    ),
    path("events/<slug:slug>/control/", include(for_organisers)),
    path("events/<slug:slug>/control/hall/", include(of_the_hall)),
    path("events/<slug:slug>/consolation/", include(of_the_cup)),
    path(
        "events/<slug:slug>/notes/<int:note_id>/remove/",
        asking_button(Event, notes.remove_note, Role.REFEREE),
        name="remove-note",
    ),
]
