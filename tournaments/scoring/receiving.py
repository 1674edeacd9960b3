"""Answering a pad's form. What a phone's queue sends is kept, even if a rule refuses it."""

from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import QUEUE_HEADER
from tournaments.core.actions import Refusal
from tournaments.core.consent import ConsentNeeded
from tournaments.core.pages import acknowledge

from .forms import SentForm
from .models import Deal
from .pad import Pad
from .sent import Sent
from .services import keeping
from .services.arrivals import ENTERED_ALREADY

AGE_HEADER = "X-Queue-Age"


def is_queued(request: HttpRequest) -> bool:
    return request.method == "POST" and QUEUE_HEADER in request.headers


def sent_with(request: HttpRequest) -> Sent:
    headers = {"key": request.headers.get(QUEUE_HEADER), "age": request.headers.get(AGE_HEADER)}
    return SentForm(request.POST.dict() | headers).read()


def receive(
    request: HttpRequest,
    pad: Pad,
    enter: Callable[[Sent], Deal],
    then: str = "",
    *,
    may_remove: bool = True,
) -> HttpResponse:
    """Enter what was sent, and tell the sender of anything that they did not expect."""
    sent = sent_with(request)
    table = pad.competition, pad.actor, pad.table_id
    if sent.is_change and "taken_back" in request.POST:
        keeping.take_back_sent(*table, sent.key, may_remove=may_remove)
        return acknowledge(request, "saved")
    try:
        deal = enter(sent)
    except (Refusal, ConsentNeeded, ObjectDoesNotExist) as problem:
        refusal = _as_refusal(problem)
        if refusal.code == ENTERED_ALREADY:
            return acknowledge(request, "saved", refusal.message, then)
        if not is_queued(request):
            raise
        keeping.keep_refused(*table, request.POST.dict(), sent, refusal.code)
        return acknowledge(request, "conflict", f"{refusal.message} {_kept()}")
    if deal.state == Deal.State.DISPUTED:
        return acknowledge(request, "conflict", _kept(), then)
    if deal.state == Deal.State.VOID and deal.result and not deal.entered_by:
        return acknowledge(
            request, "saved", _("Another phone had entered this deal already."), then
        )
    return acknowledge(request, "saved", then=then)


def _kept() -> str:
    return _("It is kept on the server, and counts only after a ruling.")


def _as_refusal(problem: Exception) -> Refusal:
    if isinstance(problem, ConsentNeeded):
        return Refusal("consequences", " ".join(problem.consequences))
    if isinstance(problem, Refusal):
        return problem
    return Refusal("no-table", _("This table has been taken back or drawn again."))
