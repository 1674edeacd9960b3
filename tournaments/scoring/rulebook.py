"""The rules on a pad. Every answer of the quick check is on the page, so it needs no network."""

from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games import Card
from games.registry import CARD_GAMES
from games.rules import CardRules
from games.rulings import ANY_CARD, Fact, Rule
from tournaments.core.cache import fragment

RED = "♦♥"


class Step(NamedTuple):
    """A question with the step that follows each of its choices, or an answer."""

    rule: int | None  # Among the game's questions.
    is_allowed: bool | None
    fact: int | None = None
    following: tuple[int, ...] = ()


def rulebook(game_key: str) -> SafeString:
    def render() -> str:
        rules = CARD_GAMES.get(game_key)
        if rules is None or not rules.questions:
            return ""
        facts, steps = quick_check(rules) if rules.may_play else ([], [])
        context = {
            "rules": [(rule, _picture(rule)) for rule in rules.questions],
            "facts": [(fact, fact.choices is ANY_CARD) for fact in facts],
            "steps": steps,
            "red": RED,
        }
        return " ".join(render_to_string("scoring/rulebook.html", context).split())

    return fragment(("rulebook", game_key), 0, render)


@cache
def quick_check(rules: CardRules) -> tuple[list[Fact], list[Step]]:
    """Ask `may_play` everything that it can be asked. The last step is the first to be shown."""
    facts: dict[Fact, int] = {}
    steps: dict[Step, int] = {}  # Those that are alike are one.
    numbers: dict[Rule | None, int] = {rule: n for n, rule in enumerate(rules.questions)}

    def follow(known: dict[str, object]) -> int:
        assert rules.may_play
        is_allowed, rule, needs = rules.may_play(**known)
        step = Step(rule and numbers[rule], is_allowed)
        if needs:
            following = tuple(follow(known | {needs.name: value}) for value in needs.choices)
            step = step._replace(fact=facts.setdefault(needs, len(facts)), following=following)
        return steps.setdefault(step, len(steps))

    follow({})
    return list(facts), list(steps)


def _picture(rule: Rule) -> list[tuple[str, list[list[str]]]]:
    """Each caption with its cards, a cover beside its card. A back is an empty string."""

    def face(code: str) -> str:
        return "" if code == "?" else str(Card(code))

    return [
        (caption, [list(map(face, pair.split("/"))) for pair in cards.split()])
        for caption, cards in rule.picture
    ]
