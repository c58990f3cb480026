"""Published totals compared with the NHL's official box scores and season totals."""

import json

import pandas as pd
import pytest

from support.harness import SHARED, needs_shared, query_frame, query_scalar, run_cli

pytestmark = needs_shared

COUNT_COLUMNS = ["goals", "assists", "shots_on_goal"]


def read_sample_box_scores():
    for path in (SHARED / "nhl/samples").rglob("boxscore*.json"):
        game = json.loads(path.read_bytes())
        for team in game["playerByGameStats"].values():
            for skater in team["forwards"] + team["defense"]:
                minutes, seconds = map(int, skater["toi"].split(":"))
                counts = skater["goals"], skater["assists"], skater["sog"]
                yield game["id"], skater["playerId"], 60 * minutes + seconds, *counts


def test_sample_games_match_box_scores(tmp_path):
    run_cli(tmp_path, "import", SHARED / "nhl/samples")
    run_cli(tmp_path, "build")
    sources = dict(query_frame(tmp_path, "select game_id, shift_source from dim_game").to_numpy())
    assert sources.pop(2023020001) == "report"
    assert list(sources.values()) == ["chart"] * 5
    assert query_scalar(tmp_path, "select bool_and(has_xg) from mart_team_game")
    key = ["game_id", "player_id"]
    official = pd.DataFrame(
        read_sample_box_scores(), columns=[*key, "toi_seconds", *COUNT_COLUMNS]
    ).set_index(key)
    actual = query_frame(tmp_path, "from mart_skater_game where strength = 'all'").set_index(key)
    errors = (actual.loc[official.index, official.columns] - official).abs().max()
    assert len(official) == 180
    assert errors[COUNT_COLUMNS].tolist() == [0, 0, 0]
    assert errors["toi_seconds"] <= 30


@pytest.fixture(scope="module")
def totals(real_home):
    """Each skater's season totals, playoffs included, joined to the official totals."""
    official = pd.read_csv(SHARED / "nhl/official_totals.csv").query("position != 'G'")
    actual = query_frame(
        real_home,
        "select season, player_id, sum(columns(['goals', 'assists', 'shots_on_goal', "
        "'penalty_minutes', 'toi_seconds', 'games_played', 'games_without_shifts'])) "
        "from mart_skater_season where strength = 'all' group by all",
    )
    return actual.merge(official, "outer", ["season", "player_id"], suffixes=("", "_official"))


def test_skater_totals_equal_official_totals(totals):
    season = totals[totals["season"] == 20232024].fillna(0)
    assert len(season) > 900
    for name in COUNT_COLUMNS:
        assert season[name].tolist() == season[f"{name}_official"].tolist()


@pytest.mark.parametrize("season", [20182019, 20202021, 20222023, 20232024])
def test_penalty_minutes_equal_official_season_totals(totals, season):
    """2019-20 is omitted because its official totals include games that the archive lacks."""
    skaters = totals[totals["season"] == season].fillna(0)
    assert len(skaters) > 800
    assert skaters["penalty_minutes"].tolist() == skaters["pim"].tolist()


def test_goals_assists_and_penalty_minutes_equal_every_box_score(real_home):
    official = pd.read_parquet(SHARED / "nhl/reference/skater_box_scores.parquet")
    official = official.rename(columns={"pim": "penalty_minutes"})
    key, counts = ["game_id", "player_id"], ["goals", "assists", "penalty_minutes"]
    actual = query_frame(
        real_home, f"select {', '.join(key + counts)} from mart_skater_game where strength = 'all'"
    )
    expected = official.set_index(key)[counts]
    # A skater who dressed without playing has no row.
    actual = actual.set_index(key).reindex(expected.index, fill_value=0)
    assert len(expected) > 200_000
    assert expected[(actual != expected).any(axis=1)].index.tolist() == []


def test_median_season_toi_error_is_below_one_percent(totals):
    regulars = totals.query("games_without_shifts == 0 and games_played == games >= 40")
    errors = (regulars["toi_seconds"] / regulars["toi_seconds_official"] - 1).abs()
    assert len(errors) > 500
    assert errors.median() < 0.01


def test_shooter_is_in_on_ice_skaters(real_home):
    share = query_scalar(
        real_home,
        "select avg((shooter_id in if(is_home, home_skater_ids, away_skater_ids))::integer) "
        "from fct_event join dim_game using (game_id) "
        "where is_attempt and has_shifts and not is_shootout",
    )
    assert share >= 0.999
