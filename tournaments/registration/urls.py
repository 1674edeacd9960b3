"""Addresses of an event's registration, grouped by who uses them."""

from django.urls import include, path

from tournaments.core.models import Role
from tournaments.core.pages import button

from .models import Event
from .services import cash, door, events, messages
from .views import cash as cash_views
from .views import desks as desk_views
from .views import door as door_views
from .views import entries as entry_views
from .views import events as event_views
from .views import mail as mail_views
from .views import players

app_name = "registration"

for_players = [
    path("register/", players.register, name="register"),
    path("me/<slug:token>/correct/", players.correct, name="correct"),
    path("me/<slug:token>/cancel/", players.cancel, name="cancel"),
    path("me/<slug:token>/restore/", players.restore, name="restore"),
    path("door/codes/<int:number>.svg", players.door_code, name="door-code"),
    path("no-invitations/<slug:token>/", players.no_invitations, name="no-invitations"),
]

for_desks = [
    path("desk/", desk_views.start, name="desk"),
    path("desk/<int:entry_id>/pay/", desk_views.take_fee, name="pay-at-desk"),
    path("cash/", cash_views.tills, name="cash"),
    path("cash/<int:payment_id>/reverse/", cash_views.reverse_line, name="reverse"),
]

for_the_door = [
    path("door/", door_views.search, name="door"),
    path("door/new/", door_views.walk_in, name="walk-in"),
    path("door/<int:entry_id>/in/", door_views.check_in, name="check-in"),
    path("door/<int:entry_id>/out/", door_views.check_out, name="check-out"),
]

for_organisers = [
    path("settings/", event_views.edit, name="edit"),
    path("settings/points/", event_views.points, name="points"),
    path("settings/postpone/", event_views.postpone, name="postpone"),
    path("settings/cancel/", event_views.call_off, name="call-off"),
    path("settings/reopen/", button(Event, events.reopen, Role.ORGANISER), name="reopen"),
    path("settings/desks/new/", event_views.name_desk, name="add-desk"),
    path("settings/desks/<int:desk_id>/", event_views.name_desk, name="rename-desk"),
    path(
        "settings/desks/<int:desk_id>/remove/",
        button(Event, events.remove_desk, Role.ORGANISER, then="registration:edit"),
        name="remove-desk",
    ),
    path("announce/", event_views.announce, name="announce"),
    path("entries/", entry_views.entry_list, name="entries"),
    path("entries/new/", entry_views.add, name="add"),
    path("entries/<int:entry_id>/", entry_views.detail, name="entry"),
    path("entries/<int:entry_id>/pay/", cash_views.pay, name="pay"),
    path("entries/<int:entry_id>/waive/", cash_views.waive, name="waive"),
    path("entries/<int:entry_id>/refund/", cash_views.refund, name="refund"),
    path("entries/<int:entry_id>/merge/<int:double_id>/", entry_views.merge, name="merge"),
    path("entries/<int:entry_id>/erase/", entry_views.erase, name="erase"),
    path("door/release/", door_views.release, name="release"),
    path(
        "door/release/<int:release_id>/undo/",
        button(Event, door.undo_release, Role.ORGANISER),
        name="undo-release",
    ),
    path("cash/tills/<int:desk_id>/", cash_views.hand_over, name="hand-over"),
    path(
        "cash/handovers/<int:handover_id>/undo/",
        button(Event, cash.void_handover, Role.ORGANISER),
        name="void-handover",
    ),
    path("cash/handovers/<int:handover_id>/", cash_views.handover_note, name="handover-note"),
    path("mail/", mail_views.write, name="write"),
    path(
        "mail/<int:message_id>/stop/",
        button(Event, messages.stop, Role.ORGANISER),
        name="stop-mail",
    ),
    path(
        "mail/<int:message_id>/remove/",
        button(Event, messages.remove, Role.ORGANISER),
        name="remove-mail",
    ),
    path("invitations/", mail_views.invite, name="invite"),
]

urlpatterns = [
    path("events/new/", event_views.create, name="create"),
    path("events/<slug:slug>/", include(for_players + for_desks + for_the_door + for_organisers)),
]
