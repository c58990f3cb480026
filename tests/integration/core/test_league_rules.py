"""Attack direction and league rules, on scripted games that share one built home."""

import json
from itertools import count

import pytest

from support.core.scripted_game import AWAY, HOME, ScriptedGame, get_direction, get_period
from support.harness import query_frame, query_scalar, run_cli

pytestmark = pytest.mark.xdist_group("league_rules")

LONG_SHOT_SECONDS = 3400
FOUR_ON_FOUR_GAME, THREE_ON_THREE_GAME = 2014020001, 2015020001
ROUND_ROBIN_GAME, QUALIFIER_GAME = 2019030011, 2019030021

# Name: (whether the feed states the side, overrides for the shot at a game second).
DIRECTION_SCENARIOS = {
    "no_fault": (True, lambda seconds: {}),
    "no_stated_side": (False, lambda seconds: {}),
    "zones_wrong_in_first_period": (True, lambda seconds: get_zone_override(seconds < 1200)),
    "zones_wrong_in_third_period": (True, lambda seconds: get_zone_override(seconds > 2400)),
    "zones_wrong_without_stated_side": (False, lambda seconds: get_zone_override(seconds > 2400)),
    "stated_side_wrong": (
        True,
        lambda seconds: {"stated_direction": -get_direction(get_period(seconds))},
    ),
    "stated_change_of_ends": (True, lambda seconds: {"direction": -1} if seconds > 3000 else {}),
    "unstated_change_of_ends": (False, lambda seconds: {"direction": -1} if seconds > 3000 else {}),
}

# Name: (calls and goals as (game second, team, type, minutes), opportunities of home and away).
POWER_PLAY_SCENARIOS = {
    "minor": ([(100, AWAY, "MIN", 2)], [1, 0]),
    "at_the_final_horn": ([(3600, AWAY, "MIN", 2)], [0, 0]),
    "at_an_intermission": ([(1200, AWAY, "MIN", 2)], [1, 0]),
    "coincidental_minors": ([(100, AWAY, "MIN", 2), (100, HOME, "MIN", 2)], [0, 0]),
    "overlapping_minors": ([(100, AWAY, "MIN", 2), (150, HOME, "MIN", 2)], [1, 1]),
    "offset_until_the_end": ([(3500, AWAY, "MIN", 2), (3550, HOME, "MIN", 2)], [1, 0]),
    "five_on_three": ([(100, AWAY, "MIN", 2), (150, AWAY, "MIN", 2)], [2, 0]),
    "double_minor": ([(100, AWAY, "MIN", 4)], [2, 0]),
    "double_minor_with_a_goal": ([(100, AWAY, "MIN", 4), (130, HOME, "goal", 0)], [2, 0]),
    "double_minor_in_the_last_minute": ([(3550, AWAY, "MIN", 4)], [1, 0]),
    "major_with_a_goal": ([(100, AWAY, "MAJ", 5), (130, HOME, "goal", 0)], [2, 0]),
    "major_with_a_short_handed_goal": ([(100, AWAY, "MAJ", 5), (130, AWAY, "goal", 0)], [1, 0]),
}

# Name: (plays before an overtime goal into the away team's empty net, the away team's points).
EMPTY_NET_SCENARIOS = {
    "pulled_for_an_attacker": ([], 0),
    "delayed_penalty": ([("delayed-penalty", 3690, HOME)], 1),
    "penalty_called_at_the_goal": ([("penalty", 3700, HOME)], 1),
    "earlier_delayed_penalty": ([("delayed-penalty", 3610, HOME), ("faceoff", 3620, HOME)], 0),
    "own_delayed_penalty": ([("delayed-penalty", 3690, AWAY)], 0),
}

OTHER_SCENARIOS = ["penalty_minutes", "penalty_shots", "resumed"]
GAME_IDS = dict(
    zip(
        [*DIRECTION_SCENARIOS, *POWER_PLAY_SCENARIOS, *EMPTY_NET_SCENARIOS, *OTHER_SCENARIOS],
        count(2023020001),
    )
)


def get_zone_override(is_inverted):
    return {"zoneCode": "D"} if is_inverted else {}


def create_game(name, **options):
    game = ScriptedGame(GAME_IDS[name], **options)
    game.add_shot(20, HOME, "goal")
    return game


def create_direction_games():
    for name, (has_defending_side, get_overrides) in DIRECTION_SCENARIOS.items():
        game = ScriptedGame(GAME_IDS[name], has_defending_side=has_defending_side)
        for index, seconds in enumerate(range(30, 3600, 60)):
            event_type = "goal" if seconds == 3030 else "shot-on-goal"
            game.add_shot(seconds, (HOME, AWAY)[index % 2], event_type, **get_overrides(seconds))
        overrides = get_overrides(LONG_SHOT_SECONDS) | {"zoneCode": "D"}
        game.add_shot(LONG_SHOT_SECONDS, HOME, x=-70, **overrides)
        yield game


def create_power_play_games():
    for name, (plays, _) in POWER_PLAY_SCENARIOS.items():
        game = create_game(name)
        for number, (seconds, team, type_code, minutes) in enumerate(plays, start=2):
            if type_code == "goal":
                game.add_shot(seconds, team, "goal")
            else:
                game.add_penalty(seconds, team, type_code, minutes, number)
        yield game


def create_overtime_games():
    for name, (plays, _) in EMPTY_NET_SCENARIOS.items():
        game = ScriptedGame(GAME_IDS[name], length_seconds=3700)
        for play in plays:
            game.add_play(*play)
        game.add_shot(3700, HOME, "goal", code="0431", goalieInNetId=None)
        yield game
    for game_id in (FOUR_ON_FOUR_GAME, THREE_ON_THREE_GAME, ROUND_ROBIN_GAME, QUALIFIER_GAME):
        game = ScriptedGame(game_id, length_seconds=3890)
        game.add_shot(3890, HOME, "goal", code=None)
        yield game


def create_other_games():
    game = create_game("penalty_minutes")
    game.add_penalty(100, HOME, "MAT", 5, number=1, name="match-penalty")
    game.add_penalty(600, HOME, "MAT", 15, number=2, name="match-penalty")
    game.add_penalty(1000, HOME, "BEN", 2, number=3, name="too-many-men-on-the-ice")
    game.add_penalty(1500, HOME, "GAM", 10, number=4, name="game-misconduct-head-coach")
    yield game

    game = create_game("penalty_shots")
    game.add_shot(99, HOME)
    game.add_play("takeaway", 199, HOME, xCoord=0, yCoord=0, zoneCode="N")
    for seconds in (100, 200):
        game.add_penalty(seconds, AWAY, "PS", 0)
        game.add_shot(seconds, HOME, x=60, code="1010")
    yield game

    game = create_game("resumed")
    for team in (HOME, AWAY):
        goal = game.add_shot(0, team, "goal", goalieInNetId=None, shotType=None)
        goal["sortOrder"] = team
    yield game


@pytest.fixture(scope="module")
def home(build_once):
    def build_home(directory):
        (directory / "games").mkdir()
        for game in (
            *create_direction_games(),
            *create_power_play_games(),
            *create_overtime_games(),
            *create_other_games(),
        ):
            path = directory / "games" / f"{game.game_id}.json"
            path.write_text(json.dumps(game.build_document()))
        run_cli(directory / "home", "import", directory / "games")
        run_cli(directory / "home", "build")

    return build_once("league_rules", build_home) / "home"


def query_game(home, name, table, condition="true"):
    return query_frame(home, f"from {table} where game_id = {GAME_IDS[name]} and {condition}")


@pytest.mark.parametrize("name", DIRECTION_SCENARIOS)
def test_shot_coordinates_are_oriented_toward_attacked_net(home, name):
    shots = query_game(home, name, "mart_shot")
    is_long_shot = shots["game_seconds"] == LONG_SHOT_SECONDS
    assert shots.loc[~is_long_shot, "x"].tolist() == [70] * 60
    assert shots.loc[is_long_shot, "x"].tolist() == [-70]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("no_fault", set()),
        ("stated_change_of_ends", set()),
        ("zones_wrong_in_third_period", {"shot_in_wrong_zone"}),
        ("stated_side_wrong", {"defending_side_wrong"}),
    ],
)
def test_fault_identifies_incorrect_direction_source(home, name, expected):
    faults = set(query_game(home, name, "mart_data_quality")["fault"])
    assert faults & {"shot_in_wrong_zone", "defending_side_wrong"} == expected


@pytest.mark.parametrize("name", POWER_PLAY_SCENARIOS)
def test_power_play_opportunities(home, name):
    teams = query_game(home, name, "mart_team_game", "strength = 'all' order by not is_home")
    expected = POWER_PLAY_SCENARIOS[name][1]
    assert teams["pp_opportunities"].tolist() == expected
    assert teams["times_shorthanded"].tolist() == expected[::-1]


@pytest.mark.parametrize("name", EMPTY_NET_SCENARIOS)
def test_only_goalie_pulled_for_extra_attacker_forfeits_overtime_point(home, name):
    loser = query_game(home, name, "mart_team_game", "strength = 'all' and not is_home")
    assert loser["points"].item() == loser["ot_losses"].item() == EMPTY_NET_SCENARIOS[name][1]


def test_match_penalty_is_15_minutes_and_team_penalties_charge_no_skater(home):
    skaters = query_game(
        home, "penalty_minutes", "mart_skater_game", "strength = 'all' and is_home order by all"
    ).sort_values("player_id")
    assert skaters["penalty_minutes"].tolist() == [15, 15, 0, 0]
    assert skaters["penalties_taken"].tolist() == [1, 1, 0, 0]
    team = query_game(home, "penalty_minutes", "mart_team_game", "strength = 'all' and is_home")
    assert team[["penalty_minutes", "times_shorthanded"]].to_numpy().tolist() == [[42, 3]]


def test_penalty_shot_has_no_open_play_flags(home):
    shots = query_game(home, "penalty_shots", "mart_shot", "is_penalty_shot")
    flags = shots[["is_rebound", "is_rush", "is_high_danger"]]
    assert flags.to_numpy().tolist() == [[False] * 3] * 2


def test_carried_over_goals_count_with_zero_xg(home):
    shots = query_game(home, "resumed", "mart_shot", "true order by game_seconds")
    assert shots["xg"].tolist()[:2] == [0, 0]
    assert not shots["is_empty_net"].any()
    assert len(query_game(home, "resumed", "fct_shot_xg", "xg is not null")) == 1
    assert query_game(home, "resumed", "fct_shot_xg", "xg is null").empty
    teams = query_game(home, "resumed", "mart_team_game", "strength = 'all' order by not is_home")
    assert teams["gf"].tolist() == [2, 1]
    assert teams["xgf"].tolist() == pytest.approx([shots["xg"].iloc[2], 0])
    assert "goal_carried_over" in set(query_game(home, "resumed", "mart_data_quality")["fault"])


def test_shooters_without_handedness_are_reported(home):
    faults = query_game(home, "no_fault", "mart_data_quality", "fault = 'handedness_unknown'")
    assert faults["occurrences"].tolist() == [2]


@pytest.mark.parametrize(
    ("game_id", "expected"),
    [
        (FOUR_ON_FOUR_GAME, "4v4"),
        (THREE_ON_THREE_GAME, "3v3"),
        (ROUND_ROBIN_GAME, "3v3"),
        (QUALIFIER_GAME, "5v5"),
    ],
)
def test_overtime_without_situation_code_uses_season_format(home, game_id, expected):
    assert (
        query_scalar(home, f"select strength_state from mart_shot where game_id = {game_id}")
        == expected
    )


def test_win_probability_assumes_shootout_in_round_robin_only(home):
    round_robin, qualifier = (
        query_scalar(
            home,
            "select home_win_probability_before from fct_event_win_probability "
            f"where game_id = {game_id} and event_type = 'goal'",
        )
        for game_id in (ROUND_ROBIN_GAME, QUALIFIER_GAME)
    )
    assert round_robin == pytest.approx(0.5, abs=0.003)
    assert qualifier > 0.51


def test_overtime_scoring_rate_matches_season_format(home):
    def get_goals_per_hour(season):
        rates = query_scalar(
            home,
            f"select rates from read_parquet('{home}/fits/winprob_rates/{season}.parquet') limit 1",
        )
        return 3600 * json.loads(rates)["scoring"][-1][4]

    assert get_goals_per_hour(20142015) == pytest.approx(3.4)
    assert get_goals_per_hour(20152016) == pytest.approx(6.5)
