from tests.access import ORGANISERS, SCORERS
from tests.seasons.samples import a_season, a_table

WHO = {"spreadsheets:import-results": ORGANISERS, "printing:game-sheet": SCORERS}


def build():
    season = a_season()
    return season, {"game_id": a_table(season, 4).pk}
