"""The page on which a table's deal is entered as a whole record."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.asking import ask, consent_in
from tournaments.core.consent import ConsentNeeded
from tournaments.core.models import Competition
from tournaments.core.pages import form_page, posted
from tournaments.records.forms import RecordForm

from .models import Deal
from .pad import pad_of
from .services import deals


def record(
    request: HttpRequest, competition: Competition, actor: Actor, table_id: int, number: int
) -> HttpResponse:
    pad = pad_of(competition, actor, table_id)
    # A deal may have been removed while the record was being tapped in, which must not lose it.
    seating = pad.seating(min(number, pad.state.next_number))
    is_evidence = "evidence" in request.POST
    form = RecordForm(
        posted(request),
        request.FILES or None,
        seating=seating,
        allow_illegal=is_evidence,
        language=competition.language,
    )

    def save() -> HttpResponse:
        text, consent = form.cleaned_data["text"], consent_in(request)
        try:
            deal = deals.enter_record(competition, actor, table_id, number, text, consent)
        except ConsentNeeded as needed:
            return ask(request, needed, text=text)
        if deal.state == Deal.State.ILLEGAL:
            message = _("The record scores nothing. The organiser can now cite it.")
            messages.warning(request, message)
        else:
            messages.success(request, _("The record is legal, and the deal is saved with it."))
        return redirect(pad.url)

    return form_page(request, form, save, "scoring/record.html", pad=pad, number=number)
