from random import Random

from rinkhouse.simulate.hockey.league import create_league


def test_largest_league_has_unique_team_names():
    teams = create_league(Random(0), games=2000, talent=1)
    assert len({team.abbrev for team in teams}) == len({team.nickname for team in teams}) == 32
