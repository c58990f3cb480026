"""Records of the dbt tests that have passed, so that a build does not repeat them.

The macro `filter_untested_games` reads `tested_partition`. Both tables survive plain dbt runs.
"""

from collections.abc import Iterable

import duckdb

from rinkhouse.warehouse.connections import quote_identifier, quote_literal
from rinkhouse.warehouse.graph import Graph, Node


def reset_tested_partitions(warehouse: duckdb.DuckDBPyConnection) -> None:
    """Create the cache's tables if needed, and forget which partitions have been tested."""
    warehouse.execute("""
        create schema if not exists build_state;
        create or replace table build_state.tested_partition
            (model_name varchar, partition_id bigint, version ubigint);
        create table if not exists build_state.unit_test_pass (checksum varchar)
    """)


def find_passed_unit_tests(warehouse: duckdb.DuckDBPyConnection, graph: Graph) -> set[str]:
    """Return the ids of the unit tests that have passed with their current checksum."""
    rows = warehouse.execute("from build_state.unit_test_pass").fetchall()
    checksums = {checksum for (checksum,) in rows}
    return {node_id for node_id, node in graph.items() if node.checksum in checksums}


def record_passed_unit_tests(warehouse: duckdb.DuckDBPyConnection, nodes: Iterable[Node]) -> None:
    checksums = [node.checksum for node in nodes if node.kind == "unit_test"]
    warehouse.execute(
        "insert into build_state.unit_test_pass select unnest(?::varchar[])", [checksums]
    )


def record_tested_partitions(
    warehouse: duckdb.DuckDBPyConnection, graph: Graph, current_nodes: set[str]
) -> None:
    """Store the partition versions of each `by_game` model whose data tests are all current."""
    untested_models = {
        parent_id
        for node_id, node in graph.items()
        if node.kind == "test" and node_id not in current_nodes
        for parent_id in node.parents
    }
    tested_names = [
        graph[node_id].name
        for node_id in current_nodes - untested_models
        if graph[node_id].materialized == "by_game"
    ]
    if not tested_names:
        return
    name_list = ", ".join(map(quote_literal, tested_names))
    selects = [f"from build_state.tested_partition where model_name not in ({name_list})"]
    selects += [
        f"select {quote_literal(name)}, * from build_state.{quote_identifier(name)}"
        for name in tested_names
    ]
    warehouse.execute(
        f"create or replace table build_state.tested_partition as {' union all '.join(selects)}"
    )
