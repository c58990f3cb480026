"""Attack direction and league rules on the real seasons."""

import json

import pandas as pd
import pytest

from support.harness import SHARED, query_frame, query_scalar


@pytest.mark.parametrize(
    ("game_id", "period"), [(2020020175, 3), (2018020242, 3), (2018020242, 4), (2019020249, 1)]
)
def test_wrong_zones_or_side_do_not_flip_shot_coordinates(real_home, game_id, period):
    shots = query_frame(
        real_home,
        f"select x from mart_shot where game_id = {game_id} and period = {period} "
        "and not is_blocked",
    )
    assert len(shots) > 5
    assert shots["x"].min() > -25


def test_goal_after_change_of_ends_is_near_attacked_net(real_home):
    sql = "select x from mart_shot where game_id = 2023020078 and event_id = 258"
    assert query_scalar(real_home, sql) == 82


def test_carried_over_goals_have_zero_xg(real_home):
    goals = query_frame(
        real_home, "from fct_event join mart_shot using (game_id, event_id) where is_carried_over"
    )
    assert goals[["game_id", "xg"]].to_numpy().tolist() == [[2019020876, 0]] * 2
    assert query_scalar(real_home, "select bool_and(has_xg) from mart_team_game")


def test_penalty_shots_are_not_rebounds_or_rushes(real_home):
    flags = query_frame(
        real_home, "select is_rebound, is_rush from mart_shot where is_penalty_shot"
    )
    assert len(flags) > 250
    assert not flags.any(axis=None)


@pytest.fixture(scope="module")
def teams(real_home):
    """Each team's 2023-24 regular season, joined to the league's summary of it."""
    summary = json.loads((SHARED / "nhl/responses/stats_rest_team_summary_2024.json").read_bytes())
    box_scores = pd.read_parquet(SHARED / "nhl/reference/skater_box_scores.parquet")
    team_ids = box_scores[["game_id", "is_home", "team_id"]].drop_duplicates()
    games = query_frame(
        real_home,
        "from mart_team_game "
        "where season = 20232024 and game_type = 'regular' and strength = 'all'",
    )
    counts = ["points", "pp_goals", "pp_opportunities", "pp_goals_against", "times_shorthanded"]
    totals = games.merge(team_ids).groupby("team_id")[counts].sum()
    return totals.join(pd.DataFrame(summary["data"]).set_index("teamId"), rsuffix="_official")


def test_standings_points_equal_official_points(teams):
    assert len(teams) == 32
    assert teams["points"].tolist() == teams["points_official"].tolist()


def test_power_play_opportunities_match_official_percentages(teams):
    """The summary has percentages only, so each official count is goals over a percentage."""
    opportunities = (teams["pp_goals"] / teams["powerPlayPct"]).round()
    times_shorthanded = (teams["pp_goals_against"] / (1 - teams["penaltyKillPct"])).round()
    errors_for = (teams["pp_opportunities"] - opportunities).abs()
    errors_against = (teams["times_shorthanded"] - times_shorthanded).abs()
    assert (errors_for == 0).sum() >= 25
    assert (errors_against == 0).sum() >= 24
    assert max(errors_for.max(), errors_against.max()) <= 2
