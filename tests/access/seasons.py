from datetime import date

from tests.access import ACCOUNTS, EVERYONE, ORGANISERS, SCORERS
from tests.seasons.samples import a_game, a_pad, a_season, a_table, play
from tournaments.seasons.models import Programme

PUBLIC = "season calendar timba game member rules projector"
FOR_SCORERS = """
    manage tonight night draw open-table paper result correct-result pad reseat suspend resume
    abandon strike-out bring-back record change-deal renunci remove-deal restore-deal
    resolve-dispute old-record old-deals-take-back old-deals-prefer old-deals-dismiss
    old-renuncis-withdraw old-renuncis-prefer old-renuncis-dismiss agreement clock start-clock pause
    go-on scorer-guide
"""
FOR_ORGANISERS = """
    change-timba cancel-timba members change-member make-scorer merge erase settings scoring kinds
    change-kind close reopen next delete-member list unlist summer plan-games drop-planned
    play-earlier guide
"""
WHO = {
    "seasons:create": ACCOUNTS,
    **{f"seasons:{name}": EVERYONE for name in PUBLIC.split()},
    **{f"seasons:{name}": SCORERS for name in FOR_SCORERS.split()},
    **{f"seasons:{name}": ORGANISERS for name in FOR_ORGANISERS.split()},
}


def build():
    season = a_season()
    king = a_game(season, {"Anna": 3, "Biel": -3}, kind="King")
    pocha = a_pad(season, "Pocha", day=date(2026, 1, 9))
    game = a_table(season)
    deal = play(game, "5 0 8q 0")
    seat = game.seats.first()
    programme = Programme.objects.create(timba=game.timba)
    planned = programme.planned.create(number=3, kind=king.kind)
    return season, {
        "timba_id": game.timba_id,
        "game_id": game.pk,
        "table_id": game.pk,
        "seasons:correct-result.game_id": king.pk,
        "seasons:agreement.table_id": pocha.pk,
        "member_id": seat.member_id,
        "kind_id": king.kind_id,
        "deal_id": deal.pk,
        "number": 2,
        "planned_id": planned.pk,
        "pause_id": programme.pauses.create(began_at=game.entered_at).pk,
    }
