"""Pocha: each player bids the tricks that they will take, and scores for taking just so many."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from games.faults import Impossible
from games.rules import Ask, Count, DealResult, Feat, Position, Setting, Turn, Typed
from games.wording import gettext_noop
from games.written import HAND, Clause, Line, WrittenRules, all_given, any_shares, shared_out

LARGEST = {3: 13, 4: 10, 5: 8, 6: 8}  # The pack has 40 cards, or 48 for six.
MOST_CARDS = max(LARGEST.values())
EXACT, A_TRICK = 10, 5
SHORTEST_FOR_A_SHARE = 8  # Ours: in fewer hands, luck would set a record that nobody can beat.


def _up_and_down(smallest: int) -> list[int]:
    rising = [*range(smallest, 10), 10, 10]
    return rising + rising[::-1]


# The lists of the 2003 tournament.
LISTS = {
    gettext_noop("From 1 to 10 and back: 28 deals"): [1, 1, 1, *_up_and_down(1), 1, 1, 1],
    gettext_noop("From 5 to 10 and back: 14 deals"): _up_and_down(5),
    gettext_noop("From 8 to 10 and back: 8 deals"): _up_and_down(8),
    gettext_noop("Only 10 cards: 4 deals"): _up_and_down(10),
}
TRICKS = Count(MOST_CARDS, gettext_noop("Bids and tricks are whole numbers from 0 to 13."))


class Pocha(WrittenRules):
    key = "pocha"
    name = "Pocha"
    players = range(3, 7)
    high_wins = True
    counts = {"bids": TRICKS, "tricks": TRICKS}
    numbers_in_a_cell = 2
    script = "pocha"
    settable = {
        "hands": Setting(
            gettext_noop("The cards in each deal"),
            None,
            1,
            MOST_CARDS,
            True,
            LISTS,
            gettext_noop("The lists with 10 cards are for three or four players."),
        ),
        "miss": Setting(gettext_noop("Points lost for each trick too many or too few"), 5, 0, 100),
    }
    feats = {
        "share": Feat(gettext_noop("%(game)s: the highest share of exact bids, in per cent")),
        "run": Feat(gettext_noop("%(game)s: most exact bids in a row")),
    }
    legend = gettext_noop("2/3 is a bid of 2, and 3 tricks taken.")
    on_paper = gettext_noop(
        "A line for each deal, with each seat's bid and the tricks taken: 3/3 2/3 4/4 0/0."
    )
    clauses = (
        Clause(
            gettext_noop(
                "Three to six play, with 40 cards, or 48 for six. The largest hand is 13 cards "
                "for three players, 10 for four, and 8 for five or six."
            )
        ),
        Clause(
            gettext_noop(
                "The hands grow from 1 card to the largest, and shrink from the largest to 1. Then "
                "each player deals the largest once. A table may agree on another list."
            )
        ),
        Clause(
            gettext_noop(
                "The player after the dealer bids first. Nobody bids more than the cards in hand, "
                "and the dealer may not make the bids add up to them."
            )
        ),
        Clause(
            gettext_noop("An exact bid scores 10, and 5 for each trick. The highest total wins.")
        ),
        Clause(
            gettext_noop("A miss loses %(miss)s for each trick of difference from the bid."),
            is_ours=True,
        ),
    )

    def hands(self, players: int) -> list[int]:
        rising = [*range(1, LARGEST[players] + 1)]
        return list(self.settings["hands"] or [*rising, *rising[::-1], *rising[-1:] * players])

    def check_table(self, players: int) -> None:
        if (cards := max(self.hands(players))) > LARGEST[players]:
            wording = gettext_noop(
                "With %(players)s players a hand has %(most)s cards at most, not %(cards)s."
            )
            facts = {"players": players, "most": LARGEST[players], "cards": cards}
            raise Impossible("hand-too-large", wording, **facts)

    def length(self, players: int) -> int:
        return len(self.hands(players))

    def turns(self, players: int) -> list[Turn]:
        return [
            Turn(
                before % players + 1,
                note=gettext_noop("Cards: %(cards)s"),
                cards=cards,
                first=(before + 1) % players + 1,
                asks={
                    "bids": Ask(gettext_noop("Bids"), cards),
                    "tricks": Ask(gettext_noop("Tricks"), cards, is_shared=True),
                },
            )
            for before, cards in enumerate(self.hands(players))
        ]

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        bids, tricks = (list(typed.counts[name].values()) for name in ("bids", "tricks"))
        cards = self.turn(players, number).cards
        result = self._result(all_given(bids), shared_out(tricks, cards))
        _check(result, cards, self.turn(players, number).dealer)
        return result

    def typed(self, result: DealResult) -> Typed:
        return Typed({name: dict(enumerate(result[name], 1)) for name in self.counts}, {})

    def from_line(self, before: Position, line: Line, begun: DealResult) -> DealResult:
        return self._result(all_given(line.points), [taken for _, taken in line.cells])

    def check(self, before: Position, result: DealResult) -> None:
        turn = self.turn(len(before.totals), before.deals + 1)
        _check(result, turn.cards, turn.dealer)

    def sign(self, result: DealResult, seat: int) -> str:
        return f"{result['bids'][seat - 1]}/{result['tricks'][seat - 1]}"

    def feats_in(self, end: Position, deals: Sequence[DealResult], seat: int) -> dict[str, int]:
        exact = [deal["bids"][seat - 1] == deal["tricks"][seat - 1] for deal in deals]
        share = 100 * sum(exact) // len(exact) if len(exact) >= SHORTEST_FOR_A_SHARE else 0
        return {"share": share, "run": max(sum(run) for _, run in groupby(exact))}

    def any_lines(self, before: Position, rng: Random) -> list[Line]:
        turn = self.turn(len(before.totals), before.deals + 1)
        tricks = any_shares(turn.cards, len(before.totals), rng)
        bids = [min(max(taken + rng.choice([-1, 0, 0, 1]), 0), turn.cards) for taken in tricks]
        if sum(bids) == turn.cards:
            bids[turn.dealer - 1] += -1 if bids[turn.dealer - 1] else 1
        return [Line(HAND, tuple(zip(bids, tricks, strict=True)))]

    def _result(self, bids: list[int], tricks: list[int]) -> DealResult:
        points = [
            EXACT + A_TRICK * taken if bid == taken else -self.settings["miss"] * abs(bid - taken)
            for bid, taken in zip(bids, tricks, strict=True)
        ]
        return {"points": points, "bids": bids, "tricks": tricks}


def _check(result: DealResult, cards: int, dealer: int) -> None:
    for seat, bid in enumerate(result["bids"], 1):
        if not 0 <= bid <= cards:
            wording = gettext_noop("%(player)s cannot bid %(bid)s. Cards in hand: %(cards)s.")
            raise Impossible("bid-too-high", wording, seat=seat, bid=bid, cards=cards)
    if sum(result["bids"]) == cards:
        wording = gettext_noop(
            "%(player)s deals, and may not make the bids add up to the cards in hand: %(cards)s."
        )
        raise Impossible("bids-add-up", wording, seat=dealer, cards=cards)
    shared_out(result["tricks"], cards)
