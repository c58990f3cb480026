"""Joins fct_shot with feature tables: users' dbt models that have the tag `xg_features`."""

from collections.abc import Iterable

import duckdb

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.build_state import BuildState
from rinkhouse.warehouse.connections import list_published_tables, quote_identifier
from rinkhouse.warehouse.graph import Graph, Node, find_ancestors_and_tests

FEATURE_TAG = "xg_features"
SHOT_KEY = ["game_id", "event_id"]

Connection = duckdb.DuckDBPyConnection


def select_shots(connection: Connection, columns: Iterable[str] | None = None) -> str:
    """Return a SQL select of fct_shot, left-joined with the feature tables that have `columns`.

    `connection` is to the warehouse or to the published marts. By default every feature column is
    joined. A name in `columns` that no table has is left out, for the caller to report.
    """
    return join_feature_tables(connection, locate_columns(connection, columns))


def join_feature_tables(connection: Connection, columns_by_table: dict[str, list[str]]) -> str:
    """Return a SQL select of fct_shot and `columns_by_table`, after checking each table's key."""
    select_items, joins = ["fct_shot.*"], []
    for table, names in columns_by_table.items():
        _check_unique_key(connection, table)
        alias = quote_identifier(table)
        select_items += [f"{alias}.{quote_identifier(name)}" for name in names]
        joins.append(f" left join main.{alias} using (game_id, event_id)")
    return f"select {', '.join(select_items)} from main.fct_shot{''.join(joins)}"


def locate_columns(connection: Connection, columns: Iterable[str] | None) -> dict[str, list[str]]:
    """Return those of `columns` that are not in fct_shot, by the name of their feature table."""
    shot_columns = set(list_columns(connection, "fct_shot"))
    requested = None if columns is None else set(columns) - shot_columns
    if requested == set():
        return {}
    columns_by_table = {}
    for table in _list_feature_tables(connection):
        available = set(list_columns(connection, table)) - shot_columns
        if names := sorted(available if requested is None else available & requested):
            columns_by_table[table] = names
    _check_distinct_names(columns_by_table)
    return columns_by_table


def find_feature_models(graph: Graph) -> dict[str, Node]:
    """Return the models with FEATURE_TAG by id. Raise RinkhouseError if one is not published."""
    models = {
        node_id: node
        for node_id, node in graph.items()
        if node.kind == "model" and FEATURE_TAG in node.tags
    }
    for model in models.values():
        if not model.is_published:
            raise RinkhouseError(
                f"{model.path} has the tag {FEATURE_TAG} but is not published: its schema is "
                f"{model.schema} and its materialization is {model.materialized}. A feature table "
                "must be in the schema main, and must not be ephemeral."
            )
    return models


def check_feature_tables(connection: Connection, graph: Graph) -> None:
    """Raise RinkhouseError if a feature table of `graph` cannot be joined with fct_shot."""
    columns_by_table = {"fct_shot": list_columns(connection, "fct_shot")}
    for node_id, model in sorted(find_feature_models(graph).items()):
        _check_reads_no_fit(graph, node_id)
        _check_unique_key(connection, model.name)
        columns_by_table[model.name] = list_columns(connection, model.name)
    _check_distinct_names(columns_by_table)


def list_columns(connection: Connection, table: str) -> list[str]:
    """Return the column names of `table` in the schema `main`."""
    return connection.sql(f"from main.{quote_identifier(table)}").columns


def _check_reads_no_fit(graph: Graph, model_id: str) -> None:
    """Reject a model that reads a fit: it would be circular, and the leak tests cannot refit."""
    for parent_id in graph[model_id].parents:
        if any(graph[i].schema == "fits" for i in find_ancestors_and_tests(graph, [parent_id])):
            raise RinkhouseError(
                f"The feature table {graph[model_id].name} reads {graph[parent_id].name}, which "
                "depends on a fitted model. An xG feature must be computed from the feed: read "
                "tables such as fct_shot and fct_event."
            )


def _check_unique_key(connection: Connection, table: str) -> None:
    """Raise RinkhouseError unless `table` has the columns of SHOT_KEY, and no duplicate key."""
    columns = list_columns(connection, table)
    if missing := [name for name in SHOT_KEY if name not in columns]:
        raise RinkhouseError(
            f"The feature table {table} has no column {' or '.join(missing)}. Its key must be "
            "game_id, event_id."
        )
    duplicates = connection.sql(f"""
        select game_id, event_id, count(*) from main.{quote_identifier(table)}
        group by all having count(*) > 1 order by all limit 1
    """).fetchall()
    if duplicates:
        [(game_id, event_id, row_count)] = duplicates
        raise RinkhouseError(
            f"The feature table {table} has a duplicate key: {row_count} rows have game_id "
            f"{game_id} and event_id {event_id}. It must have at most one row for each shot."
        )


def _check_distinct_names(columns_by_table: dict[str, list[str]]) -> None:
    """Raise RinkhouseError if two tables share a column outside SHOT_KEY, ignoring case."""
    tables_by_column: dict[str, str] = {}
    for table, columns in columns_by_table.items():
        for name in columns:
            first_table = tables_by_column.setdefault(name.lower(), table)
            if first_table != table and name not in SHOT_KEY:
                raise RinkhouseError(
                    f"The column {name} is in both {first_table} and {table}. Rename or remove it "
                    f"in {table}: tables of xG features may share only game_id and event_id."
                )


def _list_feature_tables(connection: Connection) -> list[str]:
    if graph := BuildState.load(connection).graph:
        return sorted(model.name for model in find_feature_models(graph).values())
    # The marts have no dbt graph. There, a feature table shares exactly the key with fct_shot.
    shot_columns = set(list_columns(connection, "fct_shot"))
    return [
        table
        for table in list_published_tables(connection)
        if shot_columns.intersection(list_columns(connection, table)) == set(SHOT_KEY)
    ]
