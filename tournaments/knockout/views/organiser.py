"""The organiser's pages: the control page, the plan, the seating, and players who leave."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import form_page, go_back, page, posted
from tournaments.formats.draw import rematches
from tournaments.formats.plan import table_counts
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal

from ..checklist import checklist
from ..forms.day import DrawForm, LeaveForm, SeatsForm
from ..models import Departure
from ..services import departures, seating, stages
from ..state import Day, StageState, current_day, shown
from ..state.day import Phase
from ..state.notes import notes_about
from ..state.whereabouts import whereabouts
from .public import search

organiser_page = page(Event, Role.ORGANISER)


@organiser_page
def control(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    day = current_day(event)
    context = {
        "day": day,
        "reopened": [table for stage in day.stages[:-1] for table in stage.open_tables],
        "answers": [(ruling, day.entries[ruling.entry_id]) for ruling in day.answers],
        "left": [(each, day.entries[player]) for player, each in day.departures.items()],
        "illegal": _illegal_deals(event),
    }
    if day.phase == Phase.REGISTRATION:
        context["checklist"] = checklist(event)
        context["is_the_day"] = event.day <= timezone.localdate()
    return render(request, "knockout/control.html", context)


@organiser_page
def more(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    return render(request, "knockout/more.html")


@organiser_page
def plan(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    day = current_day(event)
    can_draw = bool(day.field) and not day.open_tables and not day.champion
    players = len(day.field) if can_draw else 0
    counts = table_counts(players)
    tables = DrawForm(request.GET).read()["tables"]
    tables = tables if tables in counts else counts[0]
    start = max(timezone.now(), day.break_ends_at or event.starts_at)
    slots = day.forecast(players, start, tables) if can_draw else day.outlook
    context = {"day": day, "can_draw": can_draw, "slots": slots, "counts": counts, "tables": tables}
    return render(request, "knockout/plan.html", context)


@organiser_page
@require_POST
def draw(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    stages.draw(event, actor, **DrawForm(request.POST).read())
    return redirect("knockout:seating", event.slug)


@organiser_page
def seating_page(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    day = current_day(event)
    stage = day.draft or day.current
    if stage is None:
        return redirect("knockout:plan", event.slug)
    context = seating_context(day, stage, shown.seating(day))
    if day.draft and day.current:
        known = day.current.table_of
        met = (
            [day.current.contender(e) for p, e in t.players.items() if p in known]
            for t in stage.tables
        )
        context["rematches"] = rematches(met)
    return render(request, "knockout/seating.html", context)


def seating_context(day: Day, stage: StageState, mark: str) -> dict[str, object]:
    largest = max(len(table.playing) for table in stage.tables)
    is_draft = stage is day.draft
    return {"day": day, "stage": stage, "largest": largest, "mark": mark, "is_draft": is_draft}


@organiser_page
@require_POST
@asks_first
def reseat(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    chosen = SeatsForm(request.POST).read()
    match chosen["players"], chosen["table_id"]:
        case [first, second], None:
            seating.swap(event, actor, first, second, consent_in(request))
        case [player], int(table_id):
            seating.move(event, actor, player, table_id, consent_in(request))
        case _:
            raise Refusal("tick-players", _("Tick two players to swap them, or one to move."))
    messages.success(request, _("The seats are changed."))
    return go_back(request)


@organiser_page
def players(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    return render(request, "knockout/players.html", search(current_day(event), request))


@organiser_page
@asks_first
def leave(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    day = current_day(event)
    if number not in day.by_number:
        raise Http404
    entry = day.by_number[number]
    evidence = [d for d in _illegal_deals(event) if d.record and entry.pk in d.record.people]
    form = LeaveForm(evidence, posted(request))

    def save() -> HttpResponse:
        reason = form.cleaned_data["reason"]
        if form.cleaned_data["kind"] == Departure.Kind.DISQUALIFIED:
            departures.disqualify(event, actor, number, reason, form.record(), consent_in(request))
        else:
            departures.withdraw(event, actor, number, reason, consent_in(request))
        message = _("%(name)s has left. You can undo this below.")
        messages.success(request, message % {"name": entry})
        return redirect("knockout:control", event.slug)

    departure, notes = day.departures.get(entry.pk), notes_about(entry)
    is_marked = departure and departure.kind != Departure.Kind.LIFTED
    context = {"me": whereabouts(day, entry), "departure": departure if is_marked else None}
    return form_page(request, form, save, "knockout/leave.html", notes=notes, **context)


@organiser_page
@require_POST
def decline(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    departures.decline_offer(event, actor, number)
    name = event.entries.get(number=number)
    messages.success(request, _("%(name)s turns down a vacant place.") % {"name": name})
    return go_back(request)


def _illegal_deals(event: Event) -> list[Deal]:
    illegal = Deal.objects.filter(sheet__competition=event, state=Deal.State.ILLEGAL)
    return list(illegal.select_related("sheet__table__stage", "record"))
