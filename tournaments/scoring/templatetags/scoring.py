"""Parts of the pad for other pages."""

from typing import Any

from django import template
from django.template import RequestContext

from games.registry import GAMES, PLAIN
from tournaments.core.actions import Actor
from tournaments.core.models import Competition

from .. import offline
from ..pad import pad_of
from ..questions import disputed_pads, questions, unplaced

register = template.Library()


@register.inclusion_tag("scoring/waiting.html")
def waiting_for_rulings(competition: Competition, actor: Actor) -> dict[str, Any]:
    kept = [(each, pad_of(competition, actor, each.table_id)) for each in unplaced(competition)]
    return {
        "competition": competition,
        "actor": actor,
        "questions": [each for pad in disputed_pads(competition, actor) for each in questions(pad)],
        "unplaced": [(each, pad, pad.spell_fields(each.fields)) for each, pad in kept],
    }


@register.simple_tag
def game_scripts() -> list[str]:
    """All of them, since a phone may go on to any table with no network."""
    own = [rules.script for rules in (*GAMES.values(), PLAIN)]
    return [f"games/{name}.js" for name in dict.fromkeys(["shares", "keypad", *own]) if name]


@register.simple_tag(takes_context=True)
def holder(context: RequestContext) -> str:
    return offline.holder(context.request)
