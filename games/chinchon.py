"""Chinchón: an elimination game, which seven cards in a run win at once."""

from collections.abc import Sequence
from random import Random

from games.elimination import Elimination, still_in
from games.faults import Impossible
from games.rules import DealResult, Feat, Points, Position, Typed
from games.wording import gettext_noop
from games.written import Clause, Line

CHINCHON = "chinchon"


class Chinchon(Elimination):
    """A chinchón is a hand with no points, whose result names the seat. Any other's names 0."""

    key = "chinchon"
    name = "Chinchón"
    aliases = ("chinchón",)
    players = range(2, 9)
    picks = {CHINCHON: ""}
    words = {**Elimination.words, CHINCHON: "C"}
    feats = {
        **Elimination.feats,
        CHINCHON: Feat(gettext_noop("%(game)s: most games won with a chinchón"), adds_up=True),
    }
    legend = gettext_noop("↻ re-entered before the deal, ★ made a chinchón, and – was out.")
    on_paper = gettext_noop(
        "A line for each deal, with each seat's points and a dash for whoever is out: 12 -10 –. "
        "A re-entry has a line of its own, with R for whoever comes back: R – –. "
        "So has a chinchón, with C: – C –."
    )
    clauses = (
        Clause(gettext_noop("Two to eight play.")),
        *Elimination.clauses,
        Clause(
            gettext_noop(
                "A chinchón ends the game and changes no total. That player wins, and the others "
                "who are in rank by their totals, the lowest first."
            ),
            is_ours=True,
        ),
    )

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        result = super().score(players, number, typed)
        if winner := typed.picks.get(CHINCHON):
            return result | {"points": [None] * players, CHINCHON: winner}
        return result

    def typed(self, result: DealResult) -> Typed:
        picks = {CHINCHON: result[CHINCHON]} if result[CHINCHON] else {}
        return super().typed(result)._replace(picks=picks)

    def from_points(self, number: int, points: Points) -> DealResult:
        return super().from_points(number, points) | {CHINCHON: 0}

    def from_line(self, before: Position, line: Line, begun: DealResult) -> DealResult:
        if line.word != CHINCHON:
            return super().from_line(before, line, begun)
        no_points = self.from_points(before.deals + 1, [None] * len(before.totals))
        return no_points | begun | {CHINCHON: line.seat}

    def check_players(self, opening: Position, result: DealResult) -> None:
        if not result[CHINCHON]:
            super().check_players(opening, result)
        elif result[CHINCHON] in opening.out:
            wording = gettext_noop("%(player)s is out, and cannot make a chinchón.")
            raise Impossible("chinchon-while-out", wording, seat=result[CHINCHON])

    def after(self, before: Position, result: DealResult) -> Position:
        position = super().after(before, result)
        if result[CHINCHON] in still_in(position):
            return position._replace(is_over=True, winner=result[CHINCHON])
        return position

    def sign(self, result: DealResult, seat: int) -> str:
        return super().sign(result, seat) + ("★" if seat == result[CHINCHON] else "")

    def remark(self, result: DealResult) -> str:
        return gettext_noop("A chinchón ends the game.") if result[CHINCHON] else ""

    def feats_in(self, end: Position, deals: Sequence[DealResult], seat: int) -> dict[str, int]:
        return super().feats_in(end, deals, seat) | {CHINCHON: int(seat == end.winner)}

    def any_lines(self, before: Position, rng: Random) -> list[Line]:
        if rng.random() < 0.04:
            return [Line(CHINCHON, seat=rng.choice(still_in(before)))]
        return super().any_lines(before, rng)
