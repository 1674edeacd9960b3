"""The page on which a table's deal is entered as a whole record."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import ask, consent_in
from tournaments.core.consent import ConsentNeeded
from tournaments.core.models import Competition
from tournaments.core.pages import posted, submit
from tournaments.records.forms import RecordForm

from . import record_marks as marks
from .models import Deal
from .pad import Pad, pad_of
from .services import deals


def record(
    request: HttpRequest, competition: Competition, actor: Actor, table_id: int, number: int
) -> HttpResponse:
    pad = pad_of(competition, actor, table_id)
    state, last = pad.state, pad.state.last_number
    table_path = request.path.rsplit("/", 2)[0] + "/"
    if request.method != "POST" and number > last > 0:
        # A deal may have been removed meanwhile. The last one's page offers what was tapped here.
        messages.warning(request, _("This table has no deal %(number)s.") % {"number": number})
        return redirect(f"{table_path}{last}/")
    # A page of version 1.0.0 sends no mark, and acts by its number.
    began = request.POST.get("began") or marks.mark_of(state, number)
    chosen = request.POST.get("chosen", "")
    has_changed = not marks.is_as_begun(state, number, began)
    meant = marks.number_marked(state, chosen) if has_changed else None
    form = RecordForm(
        posted(request),
        request.FILES or None,
        seating=pad.seating(meant or min(number, last or 1)),
        allow_illegal="evidence" in request.POST,
        any_number=has_changed,
        language=competition.language,
    )

    def save() -> HttpResponse | None:
        text, consent = form.cleaned_data["text"], consent_in(request)
        try:
            deal = deals.enter_record(
                competition, actor, table_id, number, text, consent, began=began, chosen=chosen
            )
        except ConsentNeeded as needed:
            return ask(request, needed, text=text)
        except Refusal as refusal:
            if refusal.code == marks.SHEET_CHANGED:
                return None  # The page asks.
            raise
        if deal.state == Deal.State.ILLEGAL:
            message = _("The record scores nothing. The organiser can now cite it.")
            messages.warning(request, message)
        else:
            messages.success(request, _("The record is legal, and the deal is saved with it."))
        return redirect(pad.url)

    if response := submit(form, save):
        return response
    pad = pad.reread() if form.is_bound else pad
    context = {
        "form": form,
        "pad": pad,
        "number": min(number, last),
        "table_path": table_path,
        "mark": marks.mark_of(pad.state, number),
        "began": began,
        "chosen": chosen,
        "choices": [] if marks.is_as_begun(pad.state, number, began) else _choices(pad),
    }
    return render(request, "scoring/record.html", context)


def _choices(pad: Pad) -> list[tuple[str, str]]:
    """Each deal that a record can be of, the latest first."""
    state = pad.state
    labels = {deal.number: f"{deal}: {state.spell(deal)}" for deal in state.deals}
    if not state.play_has_stopped:
        labels[state.next_number] = _("A new one: deal %(number)s") % {"number": state.next_number}
    return [(marks.mark_of(state, number), labels[number]) for number in reversed(labels)]
