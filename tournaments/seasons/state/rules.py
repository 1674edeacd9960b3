"""A game's rules and turns in the reader's language."""

from django.utils.translation import gettext as _

from games.rules import Ask, SheetRules, Turn
from games.written import Clause, WrittenRules


def clauses(rules: SheetRules) -> list[Clause]:
    own = rules.clauses if isinstance(rules, WrittenRules) else ()
    return [clause._replace(text=_(clause.text) % rules.settings) for clause in own]


def agreed(rules: SheetRules) -> list[str]:
    """What a table has agreed on."""
    return [
        f"{_(setting.label)}: {spelt(value)}"
        for key, setting in rules.settable.items()
        if setting.is_agreed and (value := rules.settings[key])
    ]


def spelt(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")


def note_of(turn: Turn) -> str:
    return turn.note and _(turn.note) % {"cards": turn.cards}


def label_of(ask: Ask) -> str:
    """With what one is worth, where that is not plain."""
    worth = f" ({ask.each:+})".replace("-", "−") if ask.most and ask.each else ""
    return _(ask.label) + worth
