"""What an organiser does before the day, and what of it is done."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.models import Role
from tournaments.publicity.state import publicity_of
from tournaments.registration.models import Event
from tournaments.registration.services import invitations


class Todo(NamedTuple):
    label: str
    url: str
    is_done: bool


def checklist(event: Event) -> list[Todo]:
    def at(name: str) -> str:
        return reverse(name, args=[event.slug])

    publicity, staff = publicity_of(event), event.staff.filter(revoked_at=None)
    texts, overview = at("publicity:edit-texts"), at("publicity:overview")
    todos = [
        Todo(_("Describe the tournament"), texts, bool(publicity.description)),
        Todo(_("Give the address and a contact"), texts, bool(event.map_url and event.contact)),
        Todo(_("Add a picture or a logo"), overview, bool(publicity.cover or publicity.logo)),
        Todo(
            _("Share the page, and print the poster"), f"{overview}#share", event.entries.exists()
        ),
    ]
    is_done = not (event.series and invitations.due(event))
    if not is_done or (event.series and invitations.has_sent(event)):
        todos.append(Todo(_("Invite earlier players"), at("registration:invite"), is_done))
    if publicity.desks:
        is_done = {desk.pk for desk in publicity.desks} <= {each.desk_id for each in staff}
        todos.append(Todo(_("Give each desk a link"), at("core:staff"), is_done))
    has_referee = any(each.role == Role.REFEREE for each in staff)
    return [*todos, Todo(_("Give the referees their links"), at("core:staff"), has_referee)]
