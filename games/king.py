"""King: six hands with something to avoid, and then one for each player in which to recover."""

from collections.abc import Mapping, Sequence
from random import Random

from games.faults import Impossible
from games.rules import Ask, Count, DealResult, Feat, Points, Position, Setting, Turn, Typed
from games.wording import gettext_noop
from games.written import Clause, Line, WrittenRules, all_given, any_shares, shared_out

# The tricks and the cups. Three play without the eights, the nines and the two of swords.
PACKS = {3: (13, 10), 4: (12, 12), 6: (8, 12)}
TO_AVOID = 6
TAKEN = Count(13, gettext_noop("Tricks and cards are whole numbers from 0 to 13."))


class King(WrittenRules):
    """A result says which `hand` it is of, since the same numbers may fit another."""

    key = "king"
    name = "King"
    players = range(3, 7)
    high_wins = True
    counts = {"taken": TAKEN, "last": TAKEN}
    settable = {
        "recovery": Setting(gettext_noop("Points for a trick in a recovery deal"), 1, 1, 100),
        "five_tricks": Setting(gettext_noop("Tricks in a deal when five play"), 8, 2, 9),
        "five_cups": Setting(gettext_noop("Cups in the pack when five play"), 10, 1, 12),
    }
    feats = {
        "clean": Feat(gettext_noop("%(game)s: most of the six deals with nothing lost")),
        "recovered": Feat(gettext_noop("%(game)s: most points recovered in one game")),
    }
    on_paper = gettext_noop("A line for each deal, with each seat's points: -3 -4 -5 0.")
    clauses = (
        Clause(
            gettext_noop(
                "Three to six play, with 48 cards. Four have 12 tricks and six have 8, with 12 "
                "cups. Three play without the eights, the nines and the two of swords: 13 tricks "
                "and 10 cups."
            )
        ),
        Clause(
            gettext_noop(
                "Five play with a smaller pack. Tricks: %(five_tricks)s. Cups: %(five_cups)s."
            ),
            is_ours=True,
        ),
        Clause(
            gettext_noop(
                "Six deals each have something to avoid: tricks (−1 each), the 10s and 12s (−1 "
                "each), the 11s (−2 each), the 12 of cups (−4), cups (−1 each), and the last two "
                "tricks (−2 for the last but one, −3 for the last)."
            )
        ),
        Clause(
            gettext_noop("Then comes one recovery deal for each player. The highest total wins.")
        ),
        Clause(
            gettext_noop("In a recovery deal each trick gives +%(recovery)s to whoever takes it."),
            is_ours=True,
        ),
    )

    def length(self, players: int) -> int:
        return TO_AVOID + players

    def turns(self, players: int) -> list[Turn]:
        five = self.settings["five_tricks"], self.settings["five_cups"]
        tricks, cups = PACKS.get(players, five)

        def count(label: str, total: int, each: int, name: str = "taken") -> dict[str, Ask]:
            return {name: Ask(label, total, is_shared=True, each=each)}

        last_two = count(gettext_noop("The last trick but one"), 1, -2)
        last_two |= count(gettext_noop("The last trick"), 1, -3, "last")
        recovery = count(gettext_noop("Tricks"), tricks, self.settings["recovery"])
        hands = [
            (gettext_noop("Avoid tricks"), count(gettext_noop("Tricks"), tricks, -1)),
            (gettext_noop("Avoid 10s and 12s"), count(gettext_noop("10s and 12s"), 8, -1)),
            (gettext_noop("Avoid 11s"), count(gettext_noop("11s"), 4, -2)),
            (gettext_noop("Avoid the 12 of cups"), count(gettext_noop("The 12 of cups"), 1, -4)),
            (gettext_noop("Avoid cups"), count(gettext_noop("Cups"), cups, -1)),
            (gettext_noop("Avoid the last two"), last_two),
            *[(gettext_noop("Recovery: win tricks"), recovery)] * players,
        ]
        return [
            Turn(before % players + 1, note=note, asks=asks)
            for before, (note, asks) in enumerate(hands)
        ]

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        points, number = [0] * players, min(number, TO_AVOID + 1)
        for name, ask in self.turn(players, number).asks.items():
            counts = shared_out(list(typed.counts[name].values()), ask.most or 0)
            points = [had + count * ask.each for had, count in zip(points, counts, strict=True)]
        return self.from_points(number, points)

    def typed(self, result: DealResult) -> Typed:
        counts = self._counts(result["hand"], result["points"])
        return Typed({name: dict(enumerate(each, 1)) for name, each in counts.items()}, {})

    def from_points(self, number: int, points: Points) -> DealResult:
        self._counts(number, all_given(points))
        return {"points": list(points), "hand": min(number, TO_AVOID + 1)}

    def check(self, before: Position, result: DealResult) -> None:
        if result["hand"] != min(before.deals, TO_AVOID) + 1:
            wording = gettext_noop("This was entered for deal %(hand)s, which has other rules.")
            raise Impossible("other-hand", wording, hand=result["hand"])

    def feats_in(self, end: Position, deals: Sequence[DealResult], seat: int) -> dict[str, int]:
        own = [deal["points"][seat - 1] for deal in deals]
        return {"clean": own[:TO_AVOID].count(0), "recovered": sum(own[TO_AVOID:])}

    def any_lines(self, before: Position, rng: Random) -> list[Line]:
        players, number = len(before.totals), before.deals + 1
        counts = {
            name: dict(enumerate(any_shares(ask.most or 0, players, rng), 1))
            for name, ask in self.turn(players, number).asks.items()
        }
        return [Line.of(self.score(players, number, Typed(counts, {}))["points"])]

    def _counts(self, number: int, points: Sequence[int]) -> Mapping[str, list[int]]:
        """The cards or tricks behind the points. A hand shares out exactly what it has."""
        asks = self.turn(len(points), number).asks
        if (due := sum(ask.each * (ask.most or 0) for ask in asks.values())) != sum(points):
            wording = gettext_noop("Deal %(number)s shares out %(due)s points, not %(sum)s.")
            raise Impossible("wrong-sum", wording, number=number, due=due, sum=sum(points))
        counts, rest = {}, list(points)
        for name, ask in reversed([*asks.items()]):  # The dearer trick first.
            counts[name] = [min(max(each // ask.each, 0), ask.most or 0) for each in rest]
            rest = [each - n * ask.each for each, n in zip(rest, counts[name], strict=True)]
        if seat := next((seat for seat, each in enumerate(rest, 1) if each), None):
            wording = gettext_noop(
                "%(player)s cannot get %(points)s in deal %(number)s from whole cards and tricks."
            )
            facts = {"points": points[seat - 1], "number": number}
            raise Impossible("not-whole", wording, seat=seat, **facts)
        return counts
