"""The marts that exist for the report, against the tables that they summarize."""

import numpy as np
import pytest

from support.harness import query_frame

TEAM_SEASON_KEY = ["season", "game_type", "team"]


def test_team_form_is_rolling_ten_game_share(demo_home):
    order = "order by season, game_type, team, game_date, game_id"
    games = query_frame(demo_home, f"from mart_team_game where strength = '5v5' {order}")
    recent = games.groupby(TEAM_SEASON_KEY)[["xgf", "xga"]].rolling(10, min_periods=1).sum()
    form = query_frame(demo_home, f"from mart_team_form {order}")
    assert form.game_number.max() > 10
    np.testing.assert_allclose(form.xgf_pct, 100 * recent.xgf / (recent.xgf + recent.xga))


@pytest.mark.parametrize(("side", "rate"), [("for", "ff60"), ("against", "fa60")])
def test_shot_map_sums_to_team_rate(demo_home, side, rate):
    teams = query_frame(
        demo_home,
        f"""select season, team, sum(map.ff60) as mapped, any_value(teams.{rate}) as rate,
            sum(excess_ff60 * toi_seconds / 3600) as excess_shots
        from mart_team_shot_map as map
        join mart_team_season as teams using (season, game_type, team)
        where side = '{side}' and strength = '5v5' and game_type = 'regular' group by all""",
    )
    # The map omits shots from outside the attacking zone, and kernel weight beyond its boundary.
    assert (teams.mapped / teams.rate).between(0.85, 1).all()
    assert (
        teams.excess_shots.corr(teams.rate - teams.groupby("season").rate.transform("mean")) > 0.95
    )
    np.testing.assert_allclose(teams.groupby("season").excess_shots.sum(), 0, atol=1e-6)


def test_percentiles_are_mid_ranks_within_peer_group(demo_home):
    ranked = query_frame(demo_home, "from mart_player_percentile where percentile is not null")
    peers = ranked.groupby(["season", "family", "metric", "peer_group"]).value
    assert {"value", "rapm"} <= set(ranked.family)
    np.testing.assert_allclose(
        ranked.percentile, 100 * (peers.rank() - 0.5) / peers.transform("size")
    )
