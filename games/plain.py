"""Any other game: points with no checks. Which total wins is a setting of the club's."""

from random import Random

from games.faults import Impossible
from games.rules import DealResult, Points, Position, Setting, Typed
from games.wording import gettext_noop
from games.written import MOST_HANDS, MOST_POINTS, Line, WrittenRules

END = "end"


class Plain(WrittenRules):
    """The scorer's word that the game ends is part of a deal, which then needs no points."""

    key = "plain"
    name = ""
    players = range(2, 13)
    is_anticlockwise = False
    script = "plain"
    ticks = (END,)
    settable = {
        "deals": Setting(gettext_noop("Ends after so many deals"), None, 1, MOST_HANDS, True),
        "limit": Setting(gettext_noop("Ends when somebody reaches"), None, 1, MOST_POINTS, True),
    }
    on_paper = gettext_noop("A line for each deal, with each seat's points: 12 -10 0.")

    def limit(self, players: int) -> int | None:
        return self.settings["limit"]  # type: ignore[no-any-return]

    def length(self, players: int) -> int | None:
        return self.settings["deals"]  # type: ignore[no-any-return]

    def score(self, players: int, number: int, typed: Typed) -> DealResult:
        points = list(typed.counts["points"].values())
        if END in typed.ticks and points.count(None) == players:
            return {"points": points, END: True}
        return self.from_points(number, points) | {END: END in typed.ticks}

    def typed(self, result: DealResult) -> Typed:
        return super().typed(result)._replace(ticks=frozenset(self.ticks if result[END] else ()))

    def from_points(self, number: int, points: Points) -> DealResult:
        return super().from_points(number, points) | {END: False}

    def check(self, before: Position, result: DealResult) -> None:
        if not before.deals and None in result["points"]:
            wording = gettext_noop("No deal has been played. Abandon the game instead.")
            raise Impossible("nothing-played", wording)

    def last_word(self, players: int) -> DealResult | None:
        """A paper sheet is whole, unless it falls short of an agreed end."""
        is_open = not any(self.settings.values())
        return {"points": [None] * players, END: True} if is_open else None

    def after(self, before: Position, result: DealResult) -> Position:
        position = super().after(before, result)
        return position._replace(is_over=position.is_over or result[END])

    def remark(self, result: DealResult) -> str:
        return gettext_noop("The game ends here.") if result[END] else ""

    def places(self, end: Position) -> None:
        return None

    def any_lines(self, before: Position, rng: Random) -> list[Line]:
        return [Line.of([rng.randint(0, 20) for _ in before.seats])]
