"""Printing the result of a DuckDB query."""

import sys

import duckdb

from rinkhouse.core.console import print_table
from rinkhouse.warehouse.export import write_csv


def print_relation(relation: duckdb.DuckDBPyRelation, as_csv: bool) -> None:
    if as_csv:
        write_csv(relation, sys.stdout)
        return
    # Fetching a value with a time zone requires pytz, which is not a dependency.
    columns = [
        f"#{position}::varchar" if "TIME ZONE" in str(column_type) else f"#{position}"
        for position, column_type in enumerate(relation.types, start=1)
    ]
    print_table(relation.columns, relation.select(", ".join(columns)).fetchall())
