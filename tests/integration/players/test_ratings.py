"""The published player ratings of the demo home."""

import numpy as np
import pytest

from support.harness import query_frame, query_scalar, run_cli

COMPONENTS = "ev_offence ev_defence power_play penalty_kill finishing saving penalties".split()  # noqa: SIM905
RATING_MARTS = ("mart_rapm", "mart_player_skill", "mart_player_value", "mart_team_talent")


def test_components_sum_to_player_value_and_players_to_team_value(demo_home):
    players = query_frame(
        demo_home, "from mart_player_value join mart_value_baseline using (season)"
    )
    np.testing.assert_allclose(players[COMPONENTS].sum(axis=1), players["gaa"].fillna(0), atol=1e-9)
    np.testing.assert_allclose(players["war"] * players["goals_per_win"], players["gar"])
    teams = query_frame(demo_home, "from mart_team_talent")
    np.testing.assert_allclose(
        *(frame.groupby("season")["war"].sum() for frame in (players, teams))
    )
    assert teams["gaa"].corr(teams["goal_difference"]) > 0.7


def test_rapm_has_zero_time_weighted_mean_by_position(demo_home):
    weighted_means = query_frame(
        demo_home,
        "select weighted_avg(cf60, toi_seconds), weighted_avg(xga60, toi_seconds) "
        "from mart_rapm group by season, position = 'D'",
    )
    assert weighted_means.shape == (6, 2)
    np.testing.assert_allclose(weighted_means, 0, atol=0.01)


def test_single_season_and_low_ice_time_are_flagged(demo_home):
    pools = query_frame(
        demo_home, "select distinct season, seasons_pooled, is_provisional from mart_rapm"
    )
    assert sorted(pools.to_numpy().tolist()) == [
        [20102011, 1, True],
        [20112012, 2, False],
        [20122013, 3, False],
    ]
    ratings = query_frame(demo_home, "from mart_rapm where season = 20122013")
    is_small_sample = ratings["toi_seconds"] < 300 * 60
    assert set(ratings["evidence"][is_small_sample]) == {"not enough evidence"}
    assert ratings["cf60_se"][is_small_sample].mean() > ratings["cf60_se"][~is_small_sample].mean()


@pytest.mark.parametrize("table", RATING_MARTS)
def test_ratings_record_serving_xg_release(demo_home, table):
    assert (
        query_frame(demo_home, f"select distinct xg_release from {table}").squeeze() == "default-1"
    )


def test_only_simulated_skills_pass_validation_and_control_has_no_lift(demo_home):
    gates = query_frame(demo_home, "from mart_skill_gate").set_index("component")
    assert "finishing" in gates.index[gates["ships"]]
    assert not gates["ships"][["supporting", "defending"]].any()
    assert gates["control_lift"].max() < 0.1 * gates["lift"]["finishing"]


def test_players_command_lists_leaders_and_filters_by_name(demo_home):
    leader_name = query_scalar(
        demo_home, "select arg_max(player_name, (season, war)) from mart_player_value where war > 0"
    )
    assert run_cli(demo_home, "players").stdout.splitlines()[1].startswith(leader_name)
    assert leader_name in run_cli(demo_home, "players", leader_name.upper()).stdout
    assert "Choose from" in run_cli(demo_home, "players", "--season", 1, check=False).stderr
