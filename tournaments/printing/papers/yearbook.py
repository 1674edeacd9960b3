"""A season as a booklet: its champion, standings, records and every night's games."""

from collections.abc import Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _

from tournaments.clubs.state.all_time import all_time
from tournaments.clubs.state.history import history_of, read
from tournaments.clubs.state.honours import honours
from tournaments.clubs.state.records import records
from tournaments.core.actions import Actor
from tournaments.core.models import Competition
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.models import Game, Season
from tournaments.seasons.state import charts
from tournaments.seasons.state.game import games_of, summaries
from tournaments.seasons.state.standings import champions, current_ranking

from ..document import Side, batches
from . import club

BEST_AT_A_GAME = 3
# So many fit on a side even with long names.
MARKS, KINDS, GAMES, HONOURS = 16, 7, 16, 24


def yearbook(season: Season, actor: Actor) -> list[Side]:
    ranked = current_ranking(season)
    own = read(season.club, Competition.objects.filter(pk=season.pk))
    games = summaries(season, games_of(season).filter(state=Game.State.FINISHED))
    cover = {
        "champions": champions(ranked.standings) if season.is_closed else [],
        "nights": len({game.timba_id for game, _placings in games}),
        "games": len(games),
        "players": len(ranked.standings),
        "chart": charts.race(season, ranked),
    }
    kinds = [
        (
            name,
            [
                row
                for row in all_time(own, Formula(), name)
                if row.rank and row.rank <= BEST_AT_A_GAME
            ],
        )
        for name in own.kinds.values()
    ]
    lists: list[tuple[str, str, Sequence[object], int]] = [
        ("nights", _("Night by night"), games, GAMES),
        ("honours", _("Honours"), honours(history_of(season.club))[::-1], HONOURS),
    ]
    return [
        Side("cover", "", cover),
        *club.standings(season, actor),
        *(
            Side("marks", _("The season's records"), {"rows": marks, "kinds": best})
            for marks, best in zip_longest(
                batches(records(own), MARKS), batches(kinds, KINDS), fillvalue=()
            )
            if games
        ),
        *(
            Side(template, title, {"rows": part})
            for template, title, rows, size in lists
            if rows
            for part in batches(rows, size)
        ),
    ]
