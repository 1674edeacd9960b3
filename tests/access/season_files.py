from tests.access import ORGANISERS, SCORERS
from tests.printing.samples import a_pad
from tests.seasons.samples import a_season

WHO = {"spreadsheets:import-results": ORGANISERS, "printing:game-sheet": SCORERS}


def build():
    season = a_season()
    return season, {"game_id": a_pad(season, 4).pk}
