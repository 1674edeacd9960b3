"""Entering, correcting, removing and settling the deals of any table."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Competition, Role
from tournaments.records.models import Record

from ..models import Deal
from ..pad import Pad, pad_of
from . import steps
from .steps import among

P = ParamSpec("P")
R = TypeVar("R")


def pad_action(
    service: Callable[Concatenate[Pad, P], R],
) -> Callable[Concatenate[Competition, Actor, int, P], R]:
    """Make `service(pad, ...)` an action that takes `(competition, actor, table_id, ...)`."""

    @action(Role.REFEREE, Role.SCORER)
    @wraps(service)
    def run(
        competition: Competition, actor: Actor, table_id: int, /, *args: P.args, **kwargs: P.kwargs
    ) -> R:
        pad = pad_of(competition, actor, table_id)
        pad.check_may_change()
        return service(pad, *args, **kwargs)

    return run


@pad_action
def enter_deal(pad: Pad, number: int, typed: object) -> Deal:
    """Enter the deal that a phone takes to be `number`.

    A result for any deal but the next is kept as disputed, so nothing is lost or counted twice.
    """
    pad.check_open()
    return steps.enter(pad, number, pad.read(number, typed))


@pad_action
def enter_record(pad: Pad, number: int, text: str, consent: Consent = NO_CONSENT) -> Deal:
    """Take a deal from its record, or attach the record to the deal if their results agree."""
    seating = pad.seating(number)
    verdict = seating.check(text, allow_illegal=pad.keeps_evidence)
    record = pad.competition.records.create(text=text, people=seating.people)
    if verdict.fault or not verdict.record:
        state = Deal.State.ILLEGAL
        return steps.store(pad, "illegal", number=number, state=state, result={}, record=record)
    result, deal = pad.recorded(seating, verdict.record), pad.state.counting(number)
    if deal is None:
        pad.check_open()
        deal = steps.add(pad, result, record)
    elif pad.agree(deal.result, result):
        deal.result = {key: result[key] if was is None else was for key, was in deal.result.items()}
        Record.objects.filter(pk=deal.record_id or 0).delete()
        deal.record = record
        deal.save()
    else:
        message = _(
            "The record gives %(recorded)s. That would replace what was entered: %(entered)s."
        )
        facts = {"recorded": pad.state.spell(Deal(result=result)), "entered": pad.state.spell(deal)}
        with pad.changing(consent, [message % facts]):
            deal = steps.replace(pad, deal, result, record)
    steps.note(pad, "recorded", deal)
    return deal


@pad_action
def correct_deal(pad: Pad, deal_id: int, typed: object, consent: Consent = NO_CONSENT) -> None:
    wrong = among(pad.state.deals, deal_id)
    with pad.changing(consent):
        steps.replace(pad, wrong, pad.read(wrong.number, typed))


@pad_action
def remove_deal(pad: Pad, deal_id: int, consent: Consent = NO_CONSENT) -> None:
    """Take a deal or a penalty off the sheet."""
    with pad.changing(consent):
        steps.remove(pad, among(pad.state.deals + pad.state.penalties, deal_id))


@pad_action
def undo_own_deal(pad: Pad, deal_id: int) -> None:
    """All that a table may mend by itself: its latest deal, if it entered that one."""
    pad.check_open()
    deal = among(pad.state.deals, deal_id)
    if deal != pad.state.deals[-1] or deal.entered_by != pad.actor.name:
        raise Refusal("ask-referee", _("Only a referee can change that deal."))
    with pad.changing(NO_CONSENT):
        steps.remove(pad, deal)


@pad_action
def restore_deal(pad: Pad, deal_id: int, consent: Consent = NO_CONSENT) -> None:
    """Put a removed deal or penalty back where it was."""
    pad.check_open()
    with pad.changing(consent):
        steps.restore(pad, among(pad.state.removed, deal_id))


@pad_action
def resolve_dispute(pad: Pad, deal_id: int, keep: str, consent: Consent = NO_CONSENT) -> None:
    """Keep the `first` result, the `second`, or `both` if they were two different ones."""
    pad.check_open()
    second = among(pad.state.disputes, deal_id)
    first = pad.state.counting(*second.place)
    with pad.changing(consent):
        steps.mark(second, Deal.State.VOID)
        if keep == "second" and first:
            steps.replace(pad, first, second.result, second.record)
        elif keep != "first" and second.penalty:
            steps.add_penalty(pad, second.number, second.result)
        elif keep != "first":
            steps.add(pad, second.result, None if first else second.record)
    steps.note(pad, "settled", second)
