"""The private APIs of dbt and MLflow that rinkhouse uses. A change to one fails here."""

import dataclasses
import sqlite3
from contextlib import closing

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.contracts.graph.nodes import ModelNode
from dbt.events.types import NodeFinished
from mlflow import MlflowClient

from rinkhouse.xg.registry.mlflow_tracking import URI_COLUMNS


def test_dbt_nodes_have_the_compilation_fields_that_the_runner_resets():
    field_names = {field.name for field in dataclasses.fields(ModelNode)}
    assert {"compiled", "extra_ctes_injected", "extra_ctes"} <= field_names


def test_dbt_has_the_progress_event_and_the_method_that_closes_connections():
    assert NodeFinished.__name__ == "NodeFinished"
    assert callable(DuckDBConnectionManager.close_all_connections)


def test_the_mlflow_store_has_the_uri_columns_that_a_moved_home_rewrites(tmp_path):
    path = tmp_path / "mlflow.db"
    MlflowClient(f"sqlite:///{path}").create_experiment("xg", (tmp_path / "artifacts").as_uri())
    with closing(sqlite3.connect(path)) as store:
        for table, columns in URI_COLUMNS.items():
            stored = store.execute("select name from pragma_table_info(?)", [table]).fetchall()
            assert set(columns) <= {name for (name,) in stored}
