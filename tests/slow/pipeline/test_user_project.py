"""A user's own dbt project, with rinkhouse as a package."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from rinkhouse.warehouse.dbt_runner import DbtClient
from support.harness import query_frame, query_scalar, run_cli, run_dbt

pytestmark = pytest.mark.xdist_group("user_project")

USER_FILES = {
    "seeds/rival.csv": "team,rival\nAAA,BBB\n",
    "models/home_goals.sql": "{{ config(materialized='by_game') }}\n"
    "select mart_team_game.game_id, gf from {{ ref('mart_team_game') }} "
    "where is_home and strength = 'all'",
    "models/goal_total.sql": "select sum(gf) as goals from {{ ref('home_goals') }}",
    "models/schema.yml": "models:\n  - name: home_goals\n    description: First.\n"
    "    columns: [{name: game_id, data_tests: [unique]}]\n",
}


@pytest.fixture(scope="module")
def project(demo_home, tmp_path_factory):
    """A project that has built a copy of the demo's home, which is its `data` directory."""
    directory = tmp_path_factory.mktemp("user") / "Zoé's project"
    run_cli(directory / "data", "init", directory)
    shutil.copytree(demo_home, directory / "data")
    for name, text in USER_FILES.items():
        (directory / name).write_text(text)
    with chdir(directory):
        run_cli(directory / "data", "build", unit_tests=True)
    return directory


@pytest.fixture
def built_names(monkeypatch):
    """The names of the nodes that builds in this process pass to dbt."""
    names, build_nodes = [], DbtClient.build_nodes

    def record_and_build(self, nodes, *arguments):
        names.extend(node.name for node in nodes)
        build_nodes(self, nodes, *arguments)

    monkeypatch.setattr(DbtClient, "build_nodes", record_and_build)
    return names


def test_models_and_seeds_are_published_beside_ours(project, demo_home):
    home = project / "data"
    assert query_scalar(home, "select count(*) from home_goals") == 300
    assert query_scalar(home, "select rival from rival") == "BBB"
    user_tables = {"home_goals", "goal_total", "rival"}
    tables = [set(query_frame(path, "show tables")["name"]) for path in (home, demo_home)]
    assert tables[0] == tables[1] | user_tables


def test_a_build_from_another_directory_uses_the_same_project(project):
    assert "Nothing new" in run_cli(project / "data", "build").stderr


def test_an_edited_description_is_published_without_a_rebuild(project, built_names):
    schema = project / "models/schema.yml"
    schema.write_text(schema.read_text().replace("First.", "Second."))
    run_cli(project / "data", "build")
    comment = "select comment from duckdb_tables() where table_name = 'home_goals'"
    assert query_scalar(project / "data", comment) == "Second."
    assert built_names == []


def test_an_edited_model_rebuilds_only_its_descendants(project, built_names):
    model = project / "models/home_goals.sql"
    model.write_text(model.read_text().replace(" gf ", " 1 as gf "))
    run_cli(project / "data", "build")
    assert query_scalar(project / "data", "select goals from goal_total") == 300
    assert sorted(built_names) == ["goal_total", "home_goals", "unique_home_goals_game_id"]


def test_source_freshness_reports_on_the_raw_tables(project):
    run_dbt(project / "data", "source", "freshness", project=project)
    results = json.loads(Path(f"{project}/data-dbt/sources.json").read_text())["results"]
    status_by_source = {result["unique_id"]: result["status"] for result in results}
    assert status_by_source["source.rinkhouse.nhl.event"] == "pass"
    assert status_by_source["source.rinkhouse.nhl.report_shift"] == "warn"


def test_plain_dbt_builds_a_model_with_its_ancestors_in_an_empty_warehouse(project, tmp_path):
    for name in ("raw", "fits"):
        shutil.copytree(project / "data" / name, tmp_path / "home" / name)
    run_dbt(tmp_path / "home", "deps", project=project)
    run_dbt(tmp_path / "home", "build", "--select", "+home_goals", project=project)
    count = "select count(*) from home_goals"
    assert query_scalar(tmp_path / "home", count, "warehouse.duckdb") == 300
