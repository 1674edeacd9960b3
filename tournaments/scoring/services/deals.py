"""Entering, correcting, removing and settling the deals of any table."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.utils.translation import gettext as _

import games
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Competition, Role
from tournaments.records.models import Record

from ..models import Deal
from ..pad import Pad, pad_of
from ..questions import Question
from ..record_marks import deal_meant
from ..sent import Sent
from . import arrivals, steps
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
def enter_deal(pad: Pad, number: int, typed: object, sent: Sent | None = None) -> Deal:
    """Enter the deal that a phone takes to be `number`. If that is in doubt, it is disputed."""
    entry = Deal(number=number, result=pad.read(number, typed))
    return arrivals.receive(pad, entry, sent or Sent())


@pad_action
def enter_record(
    pad: Pad,
    number: int,
    text: str,
    consent: Consent = NO_CONSENT,
    *,
    began: str = "",
    chosen: str = "",
) -> Deal:
    """Take a deal from its record, or attach the record to the deal if their results agree."""
    number, has_changed = deal_meant(pad.state, number, began, chosen)
    seating = pad.seating(number)
    verdict = seating.check(text, allow_illegal=pad.keeps_evidence, any_number=has_changed)
    record = pad.competition.records.create(text=text, people=seating.people)
    if verdict.fault or not isinstance(verdict.record, games.Record):
        evidence = Deal(number=number, state=Deal.State.ILLEGAL, result={}, record=record)
        return steps.store(pad, "illegal", evidence)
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
def undo_own_deal(pad: Pad, deal_id: int, consent: Consent = NO_CONSENT) -> None:
    """All that a table may mend by itself: its latest deal, if it entered that one."""
    pad.check_open()
    deal = among(pad.state.deals, deal_id)
    if deal != pad.state.deals[-1] or deal.entered_by != pad.actor.name:
        raise Refusal("ask-referee", _("Only a referee can change that deal."))
    with pad.changing(consent):
        steps.remove(pad, deal)


@pad_action
def restore_deal(pad: Pad, deal_id: int, consent: Consent = NO_CONSENT) -> None:
    """Put a removed deal or penalty back where it was."""
    pad.check_open()
    with pad.changing(consent):
        steps.restore(pad, among(pad.state.removed, deal_id))


@action(Role.REFEREE, Role.SCORER)
def resolve_dispute(
    competition: Competition,
    actor: Actor,
    table_id: int,
    deal_id: int,
    keep: str,
    consent: Consent = NO_CONSENT,
) -> None:
    """Keep the `first` result, the `second`, or `both` if they were two different deals."""
    pad = pad_of(competition, actor, table_id)
    question = Question(pad, among(pad.state.disputes, deal_id))
    actor.require_shown(question.signature)
    if pad.why_locked and keep == "first" and actor.is_organiser:
        # Where nothing can be added any more, an organiser must still be able to close the matter.
        for deal in (question.deal, *pad.state.behind(question.deal)):
            steps.discard(pad, deal)
    else:
        pad.check_may_change()
        _rule(question, keep, consent)


@pad_action
def answer_own_question(pad: Pad, deal_id: int, keep: str, consent: Consent) -> None:
    """A table may say whether what it has just entered again is a new deal."""
    pad.check_open()
    question = Question(pad, among(pad.state.disputes, deal_id))
    if not question.is_for_the_table or keep == "second":
        raise Refusal("ask-referee", _("Only a referee can change that deal."))
    pad.actor.require_shown(question.signature)
    _rule(question, keep, consent)


def _rule(question: Question, keep: str, consent: Consent) -> None:
    pad, first, second = question.pad, question.first, question.deal
    if keep not in {"first", "second", "both"}:
        raise steps.changed_meanwhile()
    with pad.changing(consent):
        if keep == "first":
            steps.discard(pad, second)
            ruled = first
        else:
            steps.mark(second, Deal.State.VOID)
            steps.note(pad, "settled", second)
            if keep == "second" and first:
                ruled = steps.replace(pad, first, second.result, second.record, second)
            else:
                ruled = _count_as_another(question)
        was_copy = first is not None and keep != "both"
        arrivals.follow(pad, second, ruled, was_copy=was_copy)


def _count_as_another(question: Question) -> Deal:
    pad, deal = question.pad, question.deal
    number = question.number or pad.state.next_number  # Where it does not fit, that says why.
    if deal.penalty:
        return steps.add_penalty(pad, number, deal.result, deal)
    counted = steps.insert(pad, number, deal.result, None if question.first else deal.record, deal)
    pad.added()
    return counted
