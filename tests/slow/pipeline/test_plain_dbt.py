"""Plain dbt on a built home."""

import json
from pathlib import Path

import duckdb

from support.harness import copy_project, query_scalar, run_cli, run_dbt


def test_dbt_build_and_publish_rebuild_no_current_partition(home, demo_home):
    # A rebuilt partition would lose this value.
    tables = ("intermediate.int_event", "fct_event", "fct_shot")
    with duckdb.connect(home / "warehouse.duckdb") as warehouse:
        for table in tables:
            warehouse.execute(f"update {table} set period = 77 where period = 2")
    run_dbt(home, "run")
    run_cli(home, "publish")
    totals = "select round(sum(xgf), 6) from mart_team_season"
    assert query_scalar(home, totals) == query_scalar(demo_home, totals) > 0
    for table in tables:
        sql = f"select count(*) from {table} where period = 2"
        assert query_scalar(home, sql, "warehouse.duckdb") == 0, f"{table} was rebuilt"


def test_an_edited_staging_view_reaches_the_games_already_built(home, tmp_path):
    project = copy_project(tmp_path / "project")
    view = project / "models/staging/nhl/stg_nhl__event.sql"
    view.write_text(f"from ({view.read_text()}\n) where event_type != 'hit'")
    hits = "select count(*) from intermediate.int_event where event_type = 'hit'"
    assert query_scalar(home, hits, "warehouse.duckdb") > 1000
    run_dbt(home, "run", "--select", "stg_nhl__event", "int_event", project=project)
    assert query_scalar(home, hits, "warehouse.duckdb") == 0


def test_the_dev_target_is_separate_and_never_published(home):
    before = {name: (home / name).read_bytes() for name in ("warehouse.duckdb", "marts.duckdb")}
    # Building every model from nothing also checks that none reads across partitions.
    run_dbt(home, "build", "--target", "dev")
    assert query_scalar(home, "select count(xg) from fct_shot_xg", "dev.duckdb") > 20_000
    assert all((home / name).read_bytes() == content for name, content in before.items())


def test_dbt_docs_have_lineage_and_exposures(home):
    run_dbt(home, "docs", "generate")
    catalog, manifest = (
        json.loads(Path(f"{home}-dbt/{name}.json").read_text()) for name in ("catalog", "manifest")
    )
    assert "shot_distance" in catalog["nodes"]["model.rinkhouse.fct_shot"]["columns"]
    assert "exposure.rinkhouse.xg_fit" in manifest["child_map"]["model.rinkhouse.fct_shot"]
    assert any("report" in name for name in manifest["exposures"])
