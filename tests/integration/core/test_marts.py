"""The analyst marts of the demo, compared with values recomputed from the events."""

import numpy as np
import pandas as pd
import pytest

from support.harness import query_frame, query_scalar

SEASON_FILTER = "season = 20112012 and game_type = 'regular'"


@pytest.mark.parametrize(
    ("table", "counts"),
    [
        ("mart_skater_season", "toi_seconds, goals, assists, ixg, cf, xga, hits, oz_starts"),
        ("mart_goalie_season", "toi_seconds, shots_against, gsax"),
        ("mart_team_season", "toi_seconds, gf, ca, xgf, faceoffs_won"),
    ],
)
def test_disjoint_strengths_sum_to_all(demo_home, table, counts):
    sums = (
        query_frame(demo_home, f"select strength, {counts} from {table}").groupby("strength").sum()
    )
    np.testing.assert_allclose(sums.loc[["ev", "pp", "sh", "en"]].sum(), sums.loc["all"])
    assert 0 < sums["toi_seconds"]["5v5"] < sums["toi_seconds"]["ev"]


@pytest.fixture(scope="module")
def five_on_five(demo_home):
    """The season's attempts at 5v5, with the skaters for and against each."""
    return query_frame(
        demo_home,
        f"""
        select coalesce(xg, 0) as xg, if(is_home, home_skater_ids, away_skater_ids) as attackers,
            if(is_home, away_skater_ids, home_skater_ids) as defenders
        from (from fct_event where {SEASON_FILTER}) left join fct_shot_xg using (game_id, event_id)
        where is_attempt and situation_code = '1551'
        """,
    )


def filter_by_players(attempts, lineup_column, player_ids):
    """Return the attempts whose list column `lineup_column` contains all of `player_ids`."""
    return attempts[attempts[lineup_column].map(lambda on_ice: set(player_ids) <= set(on_ice))]


def test_skater_shares_and_rates_match_events(demo_home, five_on_five):
    rows = query_frame(
        demo_home, f"from mart_skater_season where {SEASON_FILTER} and strength = '5v5'"
    )
    for row in rows.sample(5, random_state=1).itertuples():
        attempts_for, attempts_against = (
            filter_by_players(five_on_five, column, [row.player_id])
            for column in ("attackers", "defenders")
        )
        assert (row.cf, row.ca) == (len(attempts_for), len(attempts_against))
        assert row.xgf_pct == pytest.approx(
            100 / (1 + attempts_against["xg"].sum() / attempts_for["xg"].sum())
        )
        assert row.cf60 == pytest.approx(3600 * len(attempts_for) / row.toi_seconds)


def test_line_and_wowy_counts_match_events(demo_home, five_on_five):
    lines = (
        query_frame(demo_home, f"from mart_line where {SEASON_FILTER}").groupby("line_type").head(8)
    )
    assert set(lines["line_type"]) == {"line", "pair"}
    for line in lines.itertuples():
        assert line.cf == len(filter_by_players(five_on_five, "attackers", line.player_ids))
    for pair in (
        query_frame(demo_home, f"from mart_wowy where {SEASON_FILTER}")
        .sample(5, random_state=1)
        .itertuples()
    ):
        together = filter_by_players(five_on_five, "defenders", [pair.player_id, pair.teammate_id])
        apart = filter_by_players(five_on_five, "defenders", [pair.player_id]).drop(together.index)
        assert (pair.ca, pair.player_apart_ca) == (len(together), len(apart))


def test_standings_points_match_results(demo_home):
    games = query_frame(demo_home, f"from dim_game where {SEASON_FILTER}")
    loser_points = (games["last_period_type"] != "REG").astype(int)
    points = pd.concat(
        pd.Series(np.where(won, 2, loser_points), games[side])
        for side, won in [("home_team", games["home_won"]), ("away_team", ~games["home_won"])]
    )
    teams = query_frame(
        demo_home, f"from mart_team_season where {SEASON_FILTER} and strength = 'all'"
    )
    assert dict(teams[["team", "points"]].to_numpy()) == points.groupby(level=0).sum().to_dict()


def test_period_and_score_splits_sum_to_season(demo_home):
    where = f"where {SEASON_FILTER} and strength = 'all'"
    splits = f"mart_team_split {where} and period != 'all' and score_state != 'all'"
    season_total = query_scalar(demo_home, f"select sum(cf) from mart_team_season {where}")
    assert query_scalar(demo_home, f"select sum(cf) from {splits}") == season_total


@pytest.mark.parametrize(
    ("table", "column"), [("mart_skater_game", "off_xgf"), ("mart_wowy", "player_apart_xga")]
)
def test_differences_of_xg_have_no_floating_point_residue(demo_home, table, column):
    residue_count = f"select count(*) from {table} where {column} != 0 and {column} < 1e-10"
    assert query_scalar(demo_home, residue_count) == 0
