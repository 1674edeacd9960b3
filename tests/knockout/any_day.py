"""An event that is played at random, mishaps included."""

from contextlib import suppress
from random import Random

from tests.knockout.samples import seated_event
from tests.people import ORGANISER
from tests.registration.samples import add_players
from tournaments.core.actions import Refusal
from tournaments.core.consent import Consent, ConsentNeeded
from tournaments.knockout.services import departures, seating, stages, tables
from tournaments.knockout.services.grid import ChangedRow, save_sheet
from tournaments.scoring.services import deals

KEEP = ["first", "second", "both"]


class Hall:
    def __init__(self, seed, players=None):
        self.rng = Random(seed)
        self.event = seated_event(
            players or self.rng.randint(2, 19), scoring=self.rng.choice(["order", "loser"])
        )

    def do(self, service, *args):
        try:
            service(self.event, ORGANISER, *args)
        except ConsentNeeded as needed:
            consent = Consent(needed.signature, self.rng.choice(needed.remedies or [""]), "Ruled")
            service(self.event, ORGANISER, *args, consent=consent)

    def shuffled(self, players):
        return self.rng.sample(players, len(players))

    def go_on(self, day):
        """The next step that the control page would ask for."""
        disputed = [state for stage in day.stages for state in stage.tables if state.disputes]
        if disputed:
            self.play(disputed[0])
        elif day.offer and (not day.field or self.rng.random() < 0.7):
            answer = (
                departures.accept_offer
                if self.rng.random() < 0.7 or not day.field
                else departures.decline_offer
            )
            self.do(answer, day.offer.entry.number)
        elif day.open_tables:
            self.play(self.rng.choice(day.open_tables))
        elif not day.draft:
            self.do(stages.draw, None, str(self.rng.random()))
        elif day.draft_is_stale:
            self.do(stages.repair_draft)
        else:
            self.do(stages.publish, day.draft.stage.pk)

    def play(self, state):
        table_id = state.table.pk
        if state.disputes:
            try:
                self.do(
                    deals.resolve_dispute, table_id, state.disputes[0].pk, self.rng.choice(KEEP)
                )
            except Refusal:
                self.do(deals.resolve_dispute, table_id, state.disputes[0].pk, "first")
        elif state.tied:
            self.do(tables.settle_by_lot, table_id, str(self.rng.random()))
        elif state.is_decided:
            self.do(tables.confirm, table_id, len(state.deals), state.ranking.through)
        else:
            self.do(deals.enter_deal, table_id, state.next_number, self.shuffled(state.playing))

    def mishap(self, day):
        choice = self.rng.choice
        number, other = choice(list(day.by_number)), choice(list(day.by_number))
        mishaps = [
            (departures.withdraw, number),
            (departures.disqualify, number, "Cheating"),
            (seating.swap, number, other),
            (stages.take_back, len(day.stages)),
            *[(departures.reinstate, day.entries[p].number) for p in list(day.departures)[-2:]],
            *[(departures.undo_answer, ruling.pk) for ruling in day.answers],
        ]
        if day.stages:
            state = choice(choice(day.stages).tables)
            table_id = state.table.pk
            mishaps += [(tables.reopen, table_id), (seating.move, number, table_id)]
            stale = self.rng.randint(1, state.next_number + 1)
            mishaps += [(deals.enter_deal, table_id, stale, self.shuffled(state.playing))] * 2
            mishaps += [(deals.restore_deal, table_id, deal.pk) for deal in state.removed]
            if state.deals:
                deal = choice(state.deals)
                row = ChangedRow(deal.number, deal.pk, self.shuffled(deal.result["players"]))
                mishaps += [(deals.remove_deal, table_id, deal.pk)]
                mishaps += [(save_sheet, table_id, [row])] * 4
        with suppress(Refusal):
            if len(day.stages) == 1 and self.rng.random() < 0.05:
                self.do(seating.seat_latecomer, add_players(self.event, 1)[0].number)
            self.do(*choice(mishaps))
