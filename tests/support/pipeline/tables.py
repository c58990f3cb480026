"""Comparing the published tables of two homes."""

import pandas as pd

from support.harness import query_frame


def read_sorted_table(home, table, excluded_columns=()):
    """Read a published table without its timestamps, sorted by its non-float columns first."""
    columns = query_frame(home, f"describe {table}").set_index("column_name")["column_type"]
    columns = columns[~columns.index.str.endswith("_at") & ~columns.index.isin(excluded_columns)]
    is_float = columns.isin(["DOUBLE", "FLOAT"])
    names = ", ".join(f'"{name}"' for name in [*columns.index[~is_float], *columns.index[is_float]])
    return query_frame(home, f"select {names} from {table} order by all")


def assert_tables_equal(actual_home, expected_home, tables, excluded_columns=()):
    for table in tables:
        actual, expected = (
            read_sorted_table(home, table, excluded_columns)
            for home in (actual_home, expected_home)
        )
        pd.testing.assert_frame_equal(actual, expected, atol=1e-5, obj=table)
