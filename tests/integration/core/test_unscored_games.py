"""`publish` without `build` leaves new games unscored, and ignores DBT_ environment variables."""

import json
import shutil

import pytest

from support.harness import query_frame, query_scalar, run_cli

pytestmark = pytest.mark.xdist_group("corrupted_league")

XG_COLUMN_BY_TABLE = {
    "mart_team_season": "xgf",
    "mart_team_split": "xga",
    "mart_goalie_season": "gsax",
    "mart_skater_season": "ixg",
    "mart_line": "xgf",
    "mart_wowy": "xgf",
}


@pytest.fixture(scope="module")
def unscored_home(corrupted_league, tmp_path_factory):
    """The 2011-12 season has one scored game and, between the same teams, one unscored game."""
    directory = tmp_path_factory.mktemp("unscored")
    home = shutil.copytree(corrupted_league / "home", directory / "home")
    game = json.loads((corrupted_league / "league" / "next_season_game.json").read_text())
    chart = json.loads(min(corrupted_league.glob("league/*/shiftcharts/*.json")).read_text())
    game |= {"id": 2011020002, "gameDate": "2011-10-10"}
    chart["data"] = [row | {"gameId": game["id"]} for row in chart["data"]]
    (directory / "game.json").write_text(json.dumps(game))
    (directory / "chart.json").write_text(json.dumps(chart))
    run_cli(home, "import", directory / "game.json", directory / "chart.json")
    run_cli(home, "publish", DBT_EMPTY="true", DBT_EXCLUDE_RESOURCE_TYPES="model")
    return home


@pytest.mark.parametrize(("table", "column"), XG_COLUMN_BY_TABLE.items())
def test_xg_totals_are_null_while_a_game_is_unscored(unscored_home, table, column):
    totals = query_frame(unscored_home, f"select season, {column} from {table}").set_index("season")
    assert totals.loc[20112012, column].isna().all()
    assert totals.loc[20102011, column].notna().any()


def test_dbt_variables_do_not_affect_publish(unscored_home):
    assert query_scalar(unscored_home, "select count(*) from dim_game where season = 20112012") == 2
