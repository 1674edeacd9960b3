from tests.access import ORGANISERS, SCORERS
from tests.seasons.samples import a_season, a_table

WHO = {
    "spreadsheets:import-results": ORGANISERS,
    "spreadsheets:results": ORGANISERS,
    "spreadsheets:results-table": ORGANISERS,
    "printing:game-sheet": SCORERS,
}


def build():
    season = a_season()
    return season, {"format": "csv", "game_id": a_table(season, 4).pk}
