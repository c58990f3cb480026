"""Plain dbt, as an analytics engineer runs it."""

import json
from pathlib import Path

import pytest

from support.harness import copy_project, query_frame, query_scalar, run_dbt


@pytest.fixture(scope="session")
def empty_home(build_once):
    """A home that did not exist before `dbt build`, which runs every unit test too."""
    return build_once("empty", lambda directory: run_dbt(directory / "home", "build")) / "home"


@pytest.fixture(scope="session")
def manifest(empty_home):
    return json.loads(Path(f"{empty_home}-dbt/manifest.json").read_text())


def list_stored_models(manifest):
    models = (node for node in manifest["nodes"].values() if node["resource_type"] == "model")
    return [node for node in models if node["config"]["materialized"] not in ("ephemeral", "view")]


def test_dbt_builds_an_empty_home(empty_home):
    assert query_scalar(empty_home, "select count(*) from fct_shot_xg", "warehouse.duckdb") == 0


def test_every_stored_model_has_a_test_of_its_grain(manifest):
    tested = {
        node["attached_node"]
        for node in manifest["nodes"].values()
        if (node.get("test_metadata") or {}).get("name")
        in ("unique_combination_of_columns", "unique")
    }
    untested = {
        node["name"] for node in list_stored_models(manifest) if node["unique_id"] not in tested
    }
    assert untested == set()


def test_every_published_table_has_an_enforced_contract(manifest):
    published = [node for node in list_stored_models(manifest) if node["schema"] == "main"]
    assert len(published) > 40
    assert [node["name"] for node in published if not node["contract"]["enforced"]] == []


def test_every_published_column_is_described(demo_home):
    columns = query_frame(demo_home, "from duckdb_columns() where not internal")
    assert len(columns) > 500
    undescribed = columns[columns["comment"].fillna("") == ""]
    assert undescribed[["table_name", "column_name"]].to_numpy().tolist() == []


PLANTED_MODELS = {
    "qualified": "select dim_game.game_id, dim_game.home_score from {{ ref('dim_game') }}",
    "leaking": "select game_id, lag(home_score) over (order by game_id) as previous_score "
    "from {{ ref('dim_game') }}",
}


def test_by_game_accepts_qualified_columns_and_rejects_reads_across_games(home, tmp_path):
    project = copy_project(tmp_path / "project")
    for name, sql in PLANTED_MODELS.items():
        (project / f"models/{name}.sql").write_text("{{ config(materialized='by_game') }}" + sql)
    result = run_dbt(home, "run", "--select", *PLANTED_MODELS, project=project, check=False)
    assert "leaking reads across partitions: previous_score changed" in result.stdout
    assert "ERROR=1 " in result.stdout
    assert query_scalar(home, "select count(*) from qualified", "warehouse.duckdb") == 300
