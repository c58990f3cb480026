"""Runs the SQL that dbt compiled for a home on other raw rows, in an in-memory database.

This gives the tables that a dbt run on those rows would, without dbt's overhead for each model.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import SETTINGS, quote_identifier
from rinkhouse.warehouse.dbt_runner import get_compiled_path
from rinkhouse.warehouse.graph import Node, find_ancestors_and_tests
from rinkhouse.warehouse.session import BuildSession


@contextmanager
def open_replay_database(session: BuildSession) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield an empty database with the warehouse's name. Its current schema is `raw`."""
    name = quote_identifier(session.home.warehouse_path.stem)
    settings = SETTINGS | {"temp_directory": str(session.home.cache_directory / "replay")}
    with duckdb.connect(config=settings) as db:
        db.execute(f"attach ':memory:' as {name}; create schema {name}.raw; use {name}.raw")
        yield db


def list_upstream_nodes(session: BuildSession, targets: Sequence[str]) -> dict[str, Node]:
    """Return the sources, seeds and materialized models behind `targets`, parents first."""
    keys = find_ancestors_and_tests(session.graph, targets)
    return {
        key: node
        for key, node in session.graph.items()
        if key in keys
        and node.kind in ("source", "seed", "model")
        and node.materialized != "ephemeral"
    }


def replay_models(
    session: BuildSession, db: duckdb.DuckDBPyConnection, targets: Sequence[str]
) -> None:
    """Build `targets` in `db`, which must already hold the sources that they read."""
    nodes = list_upstream_nodes(session, targets)
    paths = {
        key: get_compiled_path(session.home, key, node)
        for key, node in nodes.items()
        if node.kind == "model"
    }
    # The cache may have been deleted, and dbt compiles a model only when it builds it.
    session.state.current -= {key for key, path in paths.items() if not path.exists()}
    session.build_stale_nodes(targets, "Features")
    for key, node in nodes.items():
        relation = f"{quote_identifier(node.schema)}.{quote_identifier(node.name)}"
        db.execute(f"create schema if not exists {quote_identifier(node.schema)}")
        if node.kind == "seed":
            seed_rows = session.connection.sql(f"from {relation}").to_arrow_table()
            db.register("seed_rows", seed_rows).execute(
                f"create table {relation} as from seed_rows"
            )
        elif node.kind == "model":
            kind = "view" if node.materialized == "view" else "table"
            try:
                db.execute(f"create {kind} {relation} as {paths[key].read_text('utf-8')}")
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                raise RinkhouseError(
                    f"{node.path} cannot be rebuilt for the leak tests: {error}\nA model behind "
                    "an xG feature must be one SQL select that reads only ref() and rinkhouse's "
                    "sources. For incremental builds, use materialized='by_game'."
                ) from error
