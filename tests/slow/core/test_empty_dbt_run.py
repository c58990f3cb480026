"""`publish` recovers from `dbt run --empty`."""

import shutil

from support.harness import query_frame, query_scalar, run_cli, run_dbt


def test_publish_rebuilds_tables_emptied_by_dbt(corrupted_league, tmp_path):
    home = shutil.copytree(corrupted_league / "home", tmp_path / "home")
    totals_sql = "select count(*), round(sum(xgf), 6) from mart_team_season"
    run_dbt(home, "run", "--empty", "--select", "int_event", "int_game_player", "mart_team_game+")
    assert query_scalar(home, totals_sql, "warehouse.duckdb") == 0
    run_cli(home, "publish")
    assert query_frame(home, totals_sql).equals(query_frame(corrupted_league / "home", totals_sql))
