"""A competition's staff and its audit log."""

from typing import Any

import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import access, names
from ..actions import Actor
from ..browsing import query_in
from ..context import set_context
from ..forms import LineField
from ..models import AuditEntry, Competition, Desk, Role, Scope, Staff
from ..pages import acknowledge, form_page, page, posted
from ..services import staff
from ..tables import Table


class StaffForm(forms.Form):
    name = LineField(label=gettext_lazy("Name"), max_length=80)

    def __init__(self, competition: Competition, data: Any) -> None:
        super().__init__(data)
        self.roles: dict[str, tuple[Role, Desk | None]] = {}
        for role in competition.descriptor.workplaces:
            if role == Role.DESK:
                self.roles |= {f"desk-{desk.pk}": (role, desk) for desk in competition.desks.all()}
            else:
                self.roles[role.value] = (role, None)
        self.fields["post"] = forms.ChoiceField(
            label=_("Role"),
            widget=forms.RadioSelect,
            initial=next(iter(self.roles)),
            choices=[
                (key, f"{role.label}: {desk}" if desk else role.label)
                for key, (role, desk) in self.roles.items()
            ],
        )


class AuditTable(Table):
    at = tables.DateTimeColumn(verbose_name=gettext_lazy("When"), format="SHORT_DATETIME_FORMAT")
    actor = tables.Column(gettext_lazy("Who"), default=gettext_lazy("A player"))
    code = tables.Column(gettext_lazy("What"), attrs={"td": {"class": "name"}})

    class Meta:
        orderable = False

    def render_code(self, record: AuditEntry) -> str:
        differences = format_html_join("", "<br><small>{}</small>", zip(record.differences))
        return format_html("{}{}", record, differences)


@page(Competition, Role.ORGANISER)
def staff_list(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    form = StaffForm(competition, posted(request))

    def save() -> HttpResponse:
        role, desk = form.roles[form.cleaned_data["post"]]
        invited = staff.invite(competition, actor, form.cleaned_data["name"], role, desk)
        return redirect("core:invitation", competition.slug, invited.pk)

    people = competition.staff.filter(revoked_at=None).select_related("desk")
    of_the_club = competition.club.staff.filter(revoked_at=None).exclude(
        user__in=people.exclude(user=None).values("user")
    )
    return form_page(request, form, save, "core/staff.html", people=people, of_the_club=of_the_club)


def invitation(request: HttpRequest, scope: Scope, actor: Actor, staff_id: int) -> HttpResponse:
    person = get_object_or_404(scope.staff, pk=staff_id, revoked_at=None, user=None)
    return render(request, "core/invitation.html", {"person": person})


@require_POST
def revoke(request: HttpRequest, scope: Scope, actor: Actor, staff_id: int) -> HttpResponse:
    staff.revoke(scope, actor, staff_id)
    message = _("This link no longer works: %(name)s.")
    return acknowledge(request, "saved", message % {"name": scope.staff.get(pk=staff_id)})


@page(Competition)
def tabs(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    """A public page is the same for all, so a browser that has been staff asks for its tabs."""
    if not actor.roles:
        return HttpResponse(status=204)
    return render(request, competition.descriptor.tabs)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST redeems the link, since chat previews open links."""
    person = Staff.objects.filter(token=token, revoked_at=None, user=None).first()
    if person is None:
        return render(request, "core/dead_link.html", status=404)
    set_context(request, person.scope)
    if request.method != "POST":
        return render(request, "core/join.html", {"person": person})
    access.redeem_link(request, person)
    return redirect(person.scope.workplace(person.role))


def audit_log(request: HttpRequest, scope: Scope, actor: Actor) -> HttpResponse:
    entries = scope.audit_entries.all()
    query = query_in(request)
    # The wording exists only in the reader's language, so the database cannot search it.
    found = (
        [e for e in entries if names.matches(query, f"{e.actor} {e} {e.differences}")]
        if query
        else entries
    )
    table = AuditTable(found, request, per_page=100)
    return render(request, "core/audit_log.html", {"table": table, "query": query})
