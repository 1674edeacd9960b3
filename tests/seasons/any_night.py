"""A club night that is played at random, mishaps included."""

from contextlib import suppress
from random import Random

from games.rules import Typed
from tests.people import ORGANISER
from tests.seasons.samples import NAMES, a_game, a_season, a_table
from tournaments.core.actions import Refusal
from tournaments.core.consent import Consent, ConsentNeeded
from tournaments.scoring.services import deals
from tournaments.seasons.pad import GamePad
from tournaments.seasons.services import renuncis, tables


class Night:
    def __init__(self, seed):
        self.rng, self.season = Random(seed), a_season()
        self.games = [
            a_table(self.season, 7),
            a_table(self.season, ["Pau", "Ona", "Jan", "Iu", "Eva"]),
        ]

    def do(self, service, *args, **kwargs):
        try:
            service(self.season, ORGANISER, *args, **kwargs)
        except ConsentNeeded as needed:
            service(self.season, ORGANISER, *args, consent=Consent(needed.signature), **kwargs)

    def typed(self, state, number):
        four = [seat.pk for seat in state.playing(number)]
        takers = self.rng.choices(four, [1, 1, 1, 6], k=13)
        return Typed({"hearts": {seat: takers.count(seat) for seat in four}}, {"queen": four[-1]})

    def step(self):
        choice = self.rng.choice
        game = choice(self.games).pk
        state = GamePad(self.season, ORGANISER, game).state
        due, any_deal = state.next_number, self.rng.randint(1, state.next_number)
        steps = [(deals.enter_deal, game, due, self.typed(state, due))] * 8 + [
            (deals.enter_deal, game, any_deal, self.typed(state, any_deal)),
            (renuncis.call_renunci, game, any_deal, choice(state.playing(any_deal)).pk),
            (
                tables.reseat,
                game,
                self.rng.sample([s.member for s in state.seats], len(state.seats)),
            ),
            (choice([tables.suspend, tables.resume]), game),
            *[
                (deals.remove_deal, game, deal.pk)
                for deal in state.deals[-1:] + state.penalties[-1:]
            ],
            *[(deals.restore_deal, game, deal.pk) for deal in state.removed],
            *[
                (deals.correct_deal, game, d.pk, self.typed(state, d.number))
                for d in state.deals[:2]
            ],
            *[
                (deals.resolve_dispute, game, d.pk, choice(["first", "second"]))
                for d in state.disputes
            ]
            * 4,
        ]
        if self.rng.random() < 0.05:
            a_game(self.season, {name: self.rng.randint(0, 9) for name in NAMES[:3]}, kind="King")
        with suppress(Refusal):
            self.do(*choice(steps))
