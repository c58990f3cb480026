"""Time on ice and line-ups on the real seasons."""

import pandas as pd
import pytest

from support.harness import SHARED, query_frame

# The shift charts of these games lack shifts that their box scores count.
INCOMPLETE_CHART_IDS = range(2024021235, 2024021292)


def test_time_on_ice_is_within_30_seconds_of_box_scores(real_home):
    official = pd.read_parquet(SHARED / "nhl/reference/skater_box_scores.parquet")
    official = official[~official["game_id"].isin(INCOMPLETE_CHART_IDS)]
    actual = query_frame(
        real_home,
        "select game_id, player_id, toi_seconds from mart_skater_game where strength = 'all'",
    )
    rows = official.merge(actual, "left", ["game_id", "player_id"])
    errors = (rows["toi_seconds"].fillna(0) - rows["toi_s"]).abs()
    assert len(errors) > 190_000
    assert (errors <= 30).mean() >= 0.999


@pytest.mark.parametrize(
    ("game_id", "event_id", "skater_counts"), [(2023020069, 232, [3, 3]), (2023020038, 856, [4, 6])]
)
def test_overfull_goal_lineups_are_trimmed_to_strength(real_home, game_id, event_id, skater_counts):
    counts = query_frame(
        real_home,
        "select len(home_skater_ids), len(away_skater_ids) from fct_event "
        f"where game_id = {game_id} and event_id = {event_id}",
    )
    assert sorted(counts.iloc[0]) == skater_counts


def test_every_unresolved_lineup_is_reported(real_home):
    overfull_games = query_frame(
        real_home,
        "select distinct game_id from fct_event where is_goal and not is_shootout "
        "and (len(home_skater_ids) > home_skaters or len(away_skater_ids) > away_skaters)",
    )
    reported_games = query_frame(
        real_home, "from mart_data_quality where fault = 'lineup_unresolved'"
    )
    assert set() < set(overfull_games["game_id"]) <= set(reported_games["game_id"])
