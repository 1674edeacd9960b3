"""Finding the place of what a phone sends. Where the sheet leaves a doubt, a person is asked."""

from datetime import timedelta
from itertools import pairwise

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.consent import NO_CONSENT, Consent

from ..models import Deal
from ..pad import Pad
from ..sent import EMPTY_SHEET, Sent
from . import steps

ENTERED_ALREADY = "entered-already"
# Ours: a deal takes longer than this, so the same result again, or any result from somebody else,
# may be of the same deal.
SHORTEST_DEAL = timedelta(minutes=2)
# Where one tap enters a deal, another tap this soon may be meant to mend it.
SECOND_TAP = timedelta(seconds=3)
# What an author saw of an empty sheet: it comes before deal 1.
NOTHING = Deal(number=0, state=Deal.State.COUNTS)


def receive(pad: Pad, entry: Deal, sent: Sent, consent: Consent = NO_CONSENT) -> Deal:
    """Count an entry that follows on from what its author saw. Any other is disputed."""
    entry.key, entry.played_at = sent.key, sent.played_at
    if earlier := arrived(pad, sent.key):
        return _change(pad, earlier, entry) if sent.is_change else earlier
    if sent.key and pad.competition.unplaced_deals.filter(key=sent.key).exists():
        raise Refusal("unplaced", _("This was sent before, and could not be entered then."))
    pad.check_open()
    pad.check_entry(entry)
    if not sent.after:
        return _by_number(pad, entry, consent)
    seen = _seen(pad, sent.after)
    if _is_last(pad, seen) and not may_be_one_deal(pad, entry, seen):
        return _add(pad, entry)
    _line_up(pad, entry, seen, sent.deals_shown)
    if _can_only_be_a_copy(pad, entry):
        entry.sheet_id, entry.state = pad.state.sheet_id, Deal.State.VOID
        entry.save()
        return entry
    return steps.dispute(pad, entry)


def keep(pad: Pad, entry: Deal, sent: Sent) -> Deal:
    """Dispute an entry that a rule has refused."""
    entry.key, entry.played_at = sent.key, sent.played_at
    earlier = arrived(pad, sent.key)
    if earlier and (not sent.is_change or earlier.state == Deal.State.DISPUTED):
        return _change(pad, earlier, entry) if sent.is_change else earlier
    if earlier and earlier.result:
        entry.number, entry.penalty = earlier.place
    else:
        _line_up(pad, entry, _seen(pad, sent.after), sent.deals_shown)
    return steps.dispute(pad, entry)


def follow(pad: Pad, disputed: Deal, ruled: Deal | None, *, was_copy: bool) -> None:
    """Let the entries that waited behind a dispute follow its ruling.

    `ruled` counts for the disputed deal, if anything does. If that was a copy of another phone's,
    so are those after it that agree with the other phone's. Any other entry that agrees with
    one that its author may not have seen is asked about.
    """
    # A person has overruled an obstacle only by counting an entry that had it.
    overruled = {"", disputed.obstacle if ruled and ruled.key == disputed.key else ""}
    rivals = {deal.pk for deal in pad.state.in_turn if _may_be_unseen(deal, disputed)}
    if was_copy and ruled and pad.agree(ruled.result, disputed.result):
        rivals.discard(ruled.pk)
    for before, entry in pairwise([disputed, *pad.state.behind(disputed)]):
        pad, entry.waits_for = pad.reread(), None
        if ruled and (twin := _twin_before(pad, entry, ruled, rivals)):
            entry.number, entry.penalty = twin.place
            steps.dispute(pad, entry)
            return
        is_clear = entry.obstacle in overruled and not may_be_one_deal(pad, entry, before)
        if is_clear and _is_last(pad, ruled) and (added := _add_if_allowed(pad, entry)):
            ruled, was_copy = added, False
            steps.mark(entry, Deal.State.VOID)
            continue
        _line_up(pad, entry, ruled, 0)
        twin = pad.state.counting(*entry.place)
        if not (was_copy and twin and twin != ruled and pad.agree(twin.result, entry.result)):
            steps.dispute(pad, entry)
            return
        ruled = twin
        rivals.discard(twin.pk)
        entry.save()
        steps.discard(pad, entry)


def _may_be_unseen(deal: Deal, disputed: Deal) -> bool:
    """A stale page gives a wrong number, so the time of play is asked too."""
    return deal.number >= disputed.number or deal.played_at > disputed.played_at - SHORTEST_DEAL


def _twin_before(pad: Pad, entry: Deal, ruled: Deal, rivals: set[int]) -> Deal | None:
    """The same result among the rivals that stand on the sheet up to `ruled`."""
    passed = (d for d in pad.state.in_turn if d.pk in rivals and d.turn <= ruled.turn)
    alike = (d for d in passed if bool(d.penalty) == bool(entry.penalty))
    return next((d for d in alike if pad.agree(d.result, entry.result)), None)


def arrived(pad: Pad, key: str) -> Deal | None:
    """What has become of the entry that a phone calls `key`."""
    deals = Deal.objects.filter(sheet=pad.state.sheet_id, key=key)
    return deals.order_by("pk").last() if key else None


def _seen(pad: Pad, after: str) -> Deal | None:
    """The entry that an author saw last, or what stands for it now."""
    if after == EMPTY_SHEET:
        return NOTHING
    if seen := next((deal for deal in pad.state.entered if deal.mark == after), None):
        return seen
    seen = arrived(pad, after)
    if seen and seen.state == Deal.State.VOID and seen.result:
        return steps.twin_of(pad, seen.number, seen.result, seen.penalty)
    return seen


def _is_last(pad: Pad, seen: Deal | None) -> bool:
    return seen == pad.state.last if pad.state.last else seen is NOTHING


def may_be_one_deal(pad: Pad, entry: Deal, other: Deal | None) -> bool:
    if other is None or other is NOTHING or bool(entry.penalty) != bool(other.penalty):
        return False
    is_anothers = (entry.entered_by or pad.actor.name) != other.entered_by
    gap = abs(entry.played_at - other.played_at)
    if is_anothers or pad.agree(other.result, entry.result):
        return gap < SHORTEST_DEAL
    return pad.takes_one_tap and gap < SECOND_TAP


def _line_up(pad: Pad, entry: Deal, seen: Deal | None, deals_shown: int) -> None:
    """Put an entry beside the one that it may be a second result of, or else at the end."""
    state = pad.state
    if seen and seen.state == Deal.State.DISPUTED:
        entry.waits_for, entry.number, rivals = seen, seen.number + (not seen.penalty), []
    elif seen and seen == state.last and may_be_one_deal(pad, entry, seen):
        rivals = [seen]
    elif seen and seen.state == Deal.State.COUNTS:
        entry.number = seen.number + (not seen.penalty)
        # One who watched deals come in was entering the latest of them, or a new one.
        latest = max(entry.number, deals_shown)
        rivals = [each for each in state.in_turn if each.turn > seen.turn and each.number <= latest]
    else:
        if seen and seen.state == Deal.State.REMOVED:  # The phone's number still allows for it.
            earlier = sum(deal.played_at <= seen.played_at for deal in state.deals)
            entry.number = min(entry.number, earlier + 1)
        rivals = [each for each in state.in_turn if each.number == entry.number]
    if entry.penalty:
        rivals = [each for each in rivals if each.penalty]
    else:
        rivals = [r for r in rivals if not r.penalty and pad.fits(r.number, entry.result)]
    if rivals:
        same = (each for each in rivals if pad.agree(each.result, entry.result))
        entry.number, entry.penalty = next(same, rivals[-1]).place
    elif entry.penalty:
        entry.penalty = steps.free_penalty(pad, entry.number)


def _can_only_be_a_copy(pad: Pad, entry: Deal) -> bool:
    """As when one finalist loses twice."""
    first = None if entry.waits_for else pad.state.counting(*entry.place)
    return bool(first and pad.agree(first.result, entry.result) and not pad.number_for(entry))


def _add(pad: Pad, entry: Deal) -> Deal:
    if not entry.penalty:
        return steps.add(pad, entry.result, entry.record, entry)
    entry.number = pad.state.next_number
    pad.check_entry(entry)
    deal = steps.add_penalty(pad, entry.number, entry.result, entry)
    pad.added()
    return deal


def _add_if_allowed(pad: Pad, entry: Deal) -> Deal | None:
    try:
        with transaction.atomic():
            return _add(pad, entry)
    except Refusal:
        return None


def _change(pad: Pad, earlier: Deal, entry: Deal) -> Deal:
    """Its author changed an entry that had arrived, though the phone never heard so."""
    if earlier.result == entry.result:
        return earlier
    if earlier.state == Deal.State.DISPUTED:
        earlier.result = entry.result
        return steps.store(pad, "kept", earlier)
    if earlier != pad.state.last:
        raise steps.changed_meanwhile()
    pad.check_open()
    entry.number = earlier.number
    pad.check_entry(entry)
    with pad.changing(NO_CONSENT):
        return steps.replace(pad, earlier, entry.result, source=entry)


def _by_number(pad: Pad, entry: Deal, consent: Consent) -> Deal:
    """For an entry that does not say what its author saw: the same result again is one deal."""
    if entry.place == (pad.state.next_number, 0):
        return _add(pad, entry)
    twin = steps.twin_of(pad, entry.number, entry.result, entry.penalty)
    if twin and twin.state == Deal.State.COUNTS:
        if entry.penalty:
            message = _("%(name)s had entered this renunci already.")
        else:
            message = _("%(name)s had entered deal %(number)s already, with the same result.")
        facts = {"name": twin.entered_by or _("Somebody"), "number": entry.number}
        raise Refusal(ENTERED_ALREADY, message % facts)
    if twin:
        return twin
    if entry.penalty and not pad.state.counting(*entry.place):
        with pad.changing(consent):
            return steps.add_penalty(pad, entry.number, entry.result, entry)
    return steps.dispute(pad, entry)
