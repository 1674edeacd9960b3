from tests.access import EVERYONE
from tests.knockout.samples import seated_event
from tests.seasons.samples import a_game, a_season

OF_THE_SITE = ["api-root", "openapi-json", "openapi-view", "events", "seasons"]
OF_AN_EVENT = [
    "event",
    "event-standings",
    "event-records",
    "consolation",
    "stages",
    "tables",
    "table",
    "table-deals",
]
OF_A_SEASON = ["season", "season-standings", "season-records", "games", "game", "game-deals"]

WHO = {f"api:{name}": EVERYONE for name in (*OF_THE_SITE, *OF_AN_EVENT, *OF_A_SEASON)}
WHO |= dict.fromkeys(["api:club-honours", "api:club-standings"], EVERYONE)
WHO["api-home"] = EVERYONE


def build():
    game = a_game(a_season("club"), {"Anna": 1, "Biel": 2, "Carla": 3})
    slugs = {f"api:{name}.slug": "club" for name in OF_A_SEASON}
    return seated_event(), {"club": "club", "stage": 1, "table": 1, "game": game.pk, **slugs}
