from itertools import groupby, pairwise
from random import Random
from statistics import correlation

from tournaments.formats.ratings import rate
from tournaments.formats.runs import longest, runs_in


def test_a_first_game_of_two_against_the_papers_formula():
    # Weng and Lin's algorithm 4: each moves by σ² / c · ½, where c² = 2 (σ² + β²).
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    step = variance / (2 * (variance + (25 / 6) ** 2)) ** 0.5 / 2
    rated = rate({}, [([7, 8], [2, 1])])
    assert [rated[8].figure, rated[7].figure] == [round(40 * (25 + s)) for s in (step, -step)]


def test_tied_players_move_alike_and_a_rating_is_provisional_for_nine_games():
    rated = rate({}, [([1, 2, 3, 4], [2, 1, 2, 4])] * 9)
    assert rated[2].figure > rated[1].figure == rated[3].figure > rated[4].figure
    assert rated[1].is_provisional
    assert not rate(rated, [([1, 2], [1, 1])])[1].is_provisional


def test_it_recovers_the_order_of_players_of_known_strength():
    rng, strengths = Random(1), [n / 10 for n in range(20)]
    tables = [rng.sample(range(20), rng.randint(4, 7)) for _ in range(400)]
    games = []
    for table in tables:
        scores = [round(3 * rng.gauss(strengths[player], 1)) for player in table]
        games.append((table, [1 + sum(other > own for other in scores) for own in scores]))
    rated = rate({}, games)
    assert correlation(strengths, [rated[player].strength for player in range(20)]) > 0.9


def test_the_longest_run_is_the_same_however_the_games_fall_into_seasons():
    rng = Random(1)
    for _ in range(300):
        games = [(number, rng.random() < 0.6) for number in range(rng.randint(1, 25))]
        wins = [list(run) for won, run in groupby(games, lambda game: game[1]) if won]
        best = max(wins, key=len, default=[])
        cuts = sorted(rng.choices(range(len(games)), k=3))
        seasons = [runs_in(games[a:b]) for a, b in pairwise([0, *cuts, len(games)])]
        assert longest(seasons) == (len(best), best[-1][0] if best else None)
