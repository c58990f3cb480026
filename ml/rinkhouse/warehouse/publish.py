"""Replaces marts.duckdb atomically, copying only the tables and partitions that have changed."""

import shutil
from collections.abc import Sequence

import duckdb

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import quote_identifier, quote_literal
from rinkhouse.warehouse.graph import Column, Node
from rinkhouse.warehouse.marts_format import (
    STORAGE_VERSION,
    attach_database,
    check_column_types,
    convert_storage_version,
)
from rinkhouse.warehouse.session import BuildSession

Connection = duckdb.DuckDBPyConnection

PARTITION_KEYS = {"by_game": "game_id", "by_season": "season"}

PUBLICATION = Node(
    kind="model",
    name="mart_publication",
    description="When each table was published.",
    columns={
        "table_name": Column("A published table."),
        "published_at": Column("The last publish that found it up to date, in UTC."),
    },
)


def publish_marts(
    session: BuildSession, is_full_build: bool, release_columns: Sequence[tuple[str, str]]
) -> bool:
    """Publish every table that is built and tested, and return whether anything changed.

    After a partial build, the tables that it did not build stay as last published, unless the
    value of one of `release_columns`, given as (table, column), has changed.
    """
    home, state, db = session.home, session.state, session.connection
    tables = {node_id: node for node_id, node in session.graph.items() if node.is_published}
    ready_ids = state.current & tables.keys()
    matches_last_publish = _read_marts_fingerprint(db) == _compute_marts_fingerprint(home)
    if matches_last_publish and ready_ids <= state.published:
        return False
    ready_tables = [tables[node_id] for node_id in ready_ids]
    copied_ids = ready_ids - state.published if matches_last_publish else ready_ids
    for node_id in sorted(copied_ids):
        check_column_types(db, tables[node_id].name)
    with replace_atomically(home.marts_path) as temp_path:
        if matches_last_publish or (home.marts_path.exists() and not is_full_build):
            shutil.copyfile(home.marts_path, temp_path)
            convert_storage_version(db, temp_path)
        attach_database(db, temp_path, "new_marts")
        try:
            db.begin()
            keeps_unbuilt = not is_full_build and _has_same_releases(db, release_columns)
            _drop_tables_except(db, list(tables.values()) if keeps_unbuilt else ready_tables)
            for node_id in copied_ids:
                _copy_table(db, tables[node_id], can_copy_partitions=matches_last_publish)
            _record_publication_time(db, [table.name for table in ready_tables])
            _sync_comments(db, [PUBLICATION, *ready_tables])
            db.commit()
            db.execute("checkpoint new_marts")
        except BaseException:
            db.close()
            raise
        db.execute("detach new_marts")
        # A write-ahead log that a client left for the old file must not be applied to the new one.
        home.marts_path.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    _record_published_versions(db, _compute_marts_fingerprint(home), ready_tables)
    state.published = ready_ids
    session.save_state()
    return True


def _compute_marts_fingerprint(home: Home) -> str:
    """Identify the file. One that was published in another storage version never matches."""
    if not home.marts_path.exists():
        return "absent"
    status = home.marts_path.stat()
    return f"{STORAGE_VERSION}:{status.st_size}:{status.st_mtime_ns}"


def _read_marts_fingerprint(db: Connection) -> str | None:
    """Return the fingerprint of the file that this warehouse last published, if any."""
    db.execute("""
        create table if not exists build_state.published_partition
            (marts_fingerprint varchar, model_name varchar, partition_id bigint, version ubigint)
    """)
    sql = "select any_value(marts_fingerprint) from build_state.published_partition"
    return db.execute(sql).fetchall()[0][0]


def _list_tables(db: Connection, database: str) -> list[str]:
    sql = "select table_name from duckdb_tables() where database_name = ?"
    return [name for (name,) in db.execute(sql, [database]).fetchall()]


def _has_same_releases(db: Connection, release_columns: Sequence[tuple[str, str]]) -> bool:
    def read_release(database: str, table: str, column: str) -> object:
        if table not in _list_tables(db, database):
            return None
        return db.sql(f"select max({column}) from {database}.main.{table}").fetchall()

    return all(
        read_release("new_marts", table, column) == read_release("warehouse", table, column)
        for table, column in release_columns
    )


def _drop_tables_except(db: Connection, retained_tables: Sequence[Node]) -> None:
    retained_names = {table.name for table in (*retained_tables, PUBLICATION)}
    for name in set(_list_tables(db, "new_marts")) - retained_names:
        db.execute(f"drop table if exists new_marts.main.{quote_identifier(name)}")


def _copy_table(db: Connection, table: Node, can_copy_partitions: bool) -> None:
    """Copy the changed partitions if some published ones are still current, or else all rows."""
    name, key = quote_identifier(table.name), PARTITION_KEYS.get(table.materialized)
    built = f"from build_state.{name}"
    published = f"""(
        select partition_id, version from build_state.published_partition
        where model_name = {quote_literal(table.name)}
    )"""
    if key and can_copy_partitions and db.sql(f"{built} intersect {published} limit 1").fetchall():
        db.execute(f"""
            delete from new_marts.main.{name}
            where {key} in (select partition_id from ({published} except {built}));
            insert into new_marts.main.{name} from warehouse.main.{name}
            where {key} in (select partition_id from ({built} except {published}))
        """)
    else:
        db.execute(f"create or replace table new_marts.main.{name} as from warehouse.main.{name}")


def _sync_comments(db: Connection, tables: Sequence[Node]) -> None:
    """Set each table's and column's comment to its dbt description, where the two differ."""
    # A table's own description has the column name "".
    descriptions = {
        (table.name, column_name): column.description.strip()
        for table in tables
        for column_name, column in {"": Column(table.description), **table.columns}.items()
    }
    comments = db.sql("""
        select table_name, '', comment from duckdb_tables() where database_name = 'new_marts'
        union all
        select table_name, column_name, comment from duckdb_columns()
        where database_name = 'new_marts'
    """).fetchall()
    for table, column, comment in comments:
        if (description := descriptions.get((table, column), comment)) != comment:
            name = f"new_marts.main.{quote_identifier(table)}"
            target = f"column {name}.{quote_identifier(column)}" if column else f"table {name}"
            db.execute(f"comment on {target} is {quote_literal(description)}")


def _record_publication_time(db: Connection, table_names: list[str]) -> None:
    publication = f"new_marts.main.{PUBLICATION.name}"
    db.execute(
        f"create table if not exists {publication} (table_name varchar, published_at timestamp)"
    )
    db.execute(
        f"delete from {publication} where table_name in ? or table_name not in ?",
        [table_names, _list_tables(db, "new_marts")],
    )
    db.execute(
        f"insert into {publication} select unnest(?), now() at time zone 'UTC'", [table_names]
    )


def _record_published_versions(
    db: Connection, marts_fingerprint: str, tables: Sequence[Node]
) -> None:
    """Store the partition versions that the file with `marts_fingerprint` contains."""
    fingerprint = quote_literal(marts_fingerprint)
    selects = [f"select {fingerprint}, null, null, null"]
    selects += [
        f"select {fingerprint}, {quote_literal(table.name)}, * "
        f"from build_state.{quote_identifier(table.name)}"
        for table in tables
        if table.materialized in PARTITION_KEYS
    ]
    db.execute(f"""
        begin;
        truncate build_state.published_partition;
        insert into build_state.published_partition {" union all ".join(selects)};
        commit
    """)
