"""What the games share in which whoever is above a limit is out, and the last one in wins."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from games.faults import Impossible
from games.rules import Count, DealResult, Feat, Points, Position, Setting, Typed
from games.wording import gettext_noop
from games.written import HAND, MOST_POINTS, POINTS, Clause, Line, WrittenRules

REENTER = "reenter"


class Elimination(WrittenRules):
    """A re-entry belongs to the hand that follows it, which has a 1 for that seat in `back`."""

    counts = {"points": POINTS, "back": Count(1, gettext_noop("Tick a re-entry, or leave it."))}
    words: ClassVar[Mapping[str, str]] = {REENTER: "R"}
    script = "elimination"
    settable = {
        "limit": Setting(gettext_noop("Limit"), 100, 1, MOST_POINTS, is_agreed=True),
        "stay_in": Setting(gettext_noop("Fewest who stay in, for a re-entry"), 2, 2, 8),
    }
    feats: ClassVar[Mapping[str, Feat]] = {
        "lasted": Feat(gettext_noop("%(game)s: most deals before going out")),
        "comeback": Feat(gettext_noop("%(game)s: most re-entries by a winner")),
    }
    legend = gettext_noop("↻ re-entered before the deal, and – was out.")
    on_paper = gettext_noop(
        "A line for each deal, with each seat's points and a dash for whoever is out: 12 -10 –. "
        "A re-entry has a line of its own, with R for whoever comes back: R – –."
    )
    clauses: ClassVar[Sequence[Clause]] = (
        Clause(
            gettext_noop(
                "The players agree a limit. Whoever is above it is out, and the last one in wins."
            )
        ),
        Clause(
            gettext_noop(
                "The limit is %(limit)s unless another is agreed. Totals may be negative. The "
                "deal passes over those who are out."
            ),
            is_ours=True,
        ),
        Clause(
            gettext_noop(
                "A player may re-enter straight after the deal that put them out, if at least "
                "%(stay_in)s stayed in. They take the highest total of those who are in, and may "
                "do so more than once."
            ),
            is_ours=True,
        ),
        Clause(
            gettext_noop(
                "Whoever lasted longer ranks higher. Of those who go out in one deal, the lower "
                "total does, even if that deal puts everybody out."
            ),
            is_ours=True,
        ),
    )

    def limit(self, players: int) -> int:
        return int(self.settings["limit"])

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        result = super().score(players, number, typed)
        return result | {"back": [flag or 0 for flag in typed.counts["back"].values()]}

    def typed(self, result: DealResult) -> Typed:
        return Typed({name: dict(enumerate(result[name], 1)) for name in self.counts}, {})

    def from_points(self, number: int, points: Points) -> DealResult:
        return {"points": list(points), "back": [0] * len(points)}

    def from_line(self, before: Position, line: Line, begun: DealResult) -> DealResult:
        if line.word == HAND:
            return self.from_points(before.deals + 1, line.points) | begun
        if line.seat not in self.opening(before, begun).out:
            raise _is_in(line.seat)
        self._check_reentry(before, line.seat)
        back = {line.seat, *_back_in(begun)}
        return {"back": [int(seat in back) for seat in before.seats]}

    def may_return(self, before: Position) -> list[int]:
        """Ours: only straight after going out, and only if enough stayed in."""
        if len(still_in(before)) < self.settings["stay_in"]:
            return []
        return [seat for seat, deal in before.out.items() if deal == before.deals]

    def total_on_return(self, before: Position) -> int:
        """Ours: the highest of those who are in."""
        return max((before.totals[seat - 1] for seat in still_in(before)), default=0)

    def opening(self, before: Position, begun: DealResult) -> Position:
        back = set(_back_in(begun)).intersection(self.may_return(before))
        highest = self.total_on_return(before)
        return before._replace(
            totals=tuple(highest if s in back else n for s, n in enumerate(before.totals, 1)),
            out={seat: deal for seat, deal in before.out.items() if seat not in back},
        )

    def check(self, before: Position, result: DealResult) -> None:
        for seat in _back_in(result):
            self._check_reentry(before, seat)
        self.check_players(self.opening(before, result), result)

    def check_players(self, opening: Position, result: DealResult) -> None:
        for seat, points in enumerate(result["points"], 1):
            if points is None and seat not in opening.out:
                wording = gettext_noop("%(player)s is still in, and needs points.")
                raise Impossible("dash-for-a-player", wording, seat=seat)
            if points is not None and seat in opening.out:
                wording = gettext_noop("%(player)s is out, and takes no points.")
                raise Impossible("points-while-out", wording, seat=seat)

    def dealer(self, before: Position) -> int:
        """Ours: the deal passes over those who are out."""
        seats = still_in(before) or [1]
        return next((seat for seat in seats if seat > before.dealer), seats[0])

    def after(self, before: Position, result: DealResult) -> Position:
        opening, deals = self.opening(before, result), before.deals + 1
        taken = [None if s in opening.out else n for s, n in enumerate(result["points"], 1)]
        position, limit = opening.plus(taken), self.limit(len(taken))
        out = {seat: deals for seat, total in enumerate(position.totals, 1) if total > limit}
        out |= opening.out
        is_over = len(out) >= len(taken) - 1
        return position._replace(deals=deals, out=out, dealer=self.dealer(opening), is_over=is_over)

    def merits(self, end: Position) -> list[tuple[int, ...]]:
        """Ours: whoever lasted longer, and then the lower total."""
        return [
            (seat != end.winner, -end.out.get(seat, end.deals + 1), total)
            for seat, total in enumerate(end.totals, 1)
        ]

    def sign(self, result: DealResult, seat: int) -> str:
        return "↻" if seat in _back_in(result) else ""

    def feats_in(self, end: Position, deals: Sequence[DealResult], seat: int) -> dict[str, int]:
        returns = [number for number, deal in enumerate(deals) if seat in _back_in(deal)]
        merits = self.merits(end)
        return {
            "lasted": min([*returns, end.out.get(seat, end.deals + 1)]) - 1,
            "comeback": len(returns) if merits[seat - 1] == min(merits) else 0,
        }

    def any_lines(self, before: Position, rng: Random) -> list[Line]:
        back = [seat for seat in self.may_return(before) if rng.random() < 0.4]
        playing = [*still_in(before), *back]
        closer = rng.choice(playing)
        points = {seat: rng.randint(2, 45) for seat in playing} | {closer: rng.choice([-10, 0, 3])}
        returns = [Line(REENTER, seat=seat) for seat in back]
        return [*returns, Line.of([points.get(seat) for seat in before.seats])]

    def _check_reentry(self, before: Position, seat: int) -> None:
        if seat not in before.out:
            raise _is_in(seat)
        if before.out[seat] != before.deals:
            wording = gettext_noop("%(player)s could re-enter only straight after deal %(number)s.")
            raise Impossible("reenter-late", wording, seat=seat, number=before.out[seat])
        if seat not in self.may_return(before):
            wording = gettext_noop("%(player)s cannot re-enter: fewer than %(fewest)s stayed in.")
            fewest = self.settings["stay_in"]
            raise Impossible("reenter-too-few", wording, seat=seat, fewest=fewest)


def still_in(position: Position) -> list[int]:
    return [seat for seat in position.seats if seat not in position.out]


def _back_in(result: DealResult) -> list[int]:
    return [seat for seat, flag in enumerate(result.get("back", ()), 1) if flag]


def _is_in(seat: int) -> Impossible:
    wording = gettext_noop("%(player)s was not out before this deal, and so cannot re-enter.")
    return Impossible("reenter-while-in", wording, seat=seat)
