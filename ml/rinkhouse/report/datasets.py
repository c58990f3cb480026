"""Writes query results as JavaScript files, because a `file:` page cannot fetch JSON."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from rinkhouse.report.glossary import ColumnCatalog
from rinkhouse.report.pages import Page

QUERY_DIRECTORY = Path(__file__).with_name("queries")
# The maximum number of data files per page. Any 256 consecutive season ids differ modulo 256.
PARTITION_COUNT = 256


@dataclass(frozen=True)
class Query:
    sql: str

    @property
    def tables(self) -> list[str]:
        """The published tables that the query reads."""
        return re.findall(r"\b(?:from|join)\s+((?:mart|fct|dim)_\w+)", self.sql)


def read_queries(name: str) -> dict[str, Query]:
    """Return the statements of `queries/<name>.sql`, keyed by the `-- name:` line above each."""
    text = (QUERY_DIRECTORY / f"{name}.sql").read_text("utf-8")
    statements = re.findall(r"^-- name: (\w+)$(.*?);$", text, flags=re.MULTILINE | re.DOTALL)
    return {key: Query(sql) for key, sql in statements}


def write_constant(path: Path, name: str, value: Any) -> None:
    """Append a JavaScript constant `name` with the JSON `value` to the script at `path`."""
    _append_statement(path, f"const {name} = {json.dumps(value, separators=(',', ':'))};")


def write_rows(
    marts: DuckDBPyConnection,
    directory: Path,
    page: Page,
    name: str,
    query: Query,
    glossary: ColumnCatalog,
) -> set[int]:
    """Append a query's rows to the data scripts of a page, grouped by the page's filters.

    Args:
        marts: A connection to the published marts.
        directory: The page's data directory.
        page: Supplies the filters. Rows without its `partition_key` column go to `all.js`.
        name: The name by which the page's template refers to the rows.
        query: The query to run. Its row order is preserved within a group.
        glossary: Supplies the precision of each floating-point column.

    Returns:
        The numbers of the partitions that received rows.
    """
    result = marts.sql(query.sql)
    filter_columns = [column for column in page.filters if column in result.columns]
    value_expressions = {
        column: _build_round_expression(column, str(sql_type), glossary)
        for column, sql_type in zip(result.columns, result.types, strict=True)
        if column not in filter_columns
    }
    is_partitioned = page.partition_key in filter_columns
    partition_expression = f"{page.partition_key} % {PARTITION_COUNT}" if is_partitioned else "null"
    value_list = ", ".join(value_expressions.values())
    cursor = marts.execute(f"""
        select partition_number, string_agg(group_json, ',' order by group_json) from (
            select
                {partition_expression} as partition_number,
                '[' || json_array({", ".join(filter_columns)}) || ',['
                || string_agg(json_array({value_list}), ',' order by row_index) || ']]'
                    as group_json
            from (select *, row_number() over () as row_index from ({query.sql}))
            group by {", ".join(["partition_number", *filter_columns])}
        )
        group by partition_number
    """)
    arguments = ", ".join(map(json.dumps, [name, filter_columns, list(value_expressions)]))
    partitions = set()
    while row := cursor.fetchone():
        partition, groups_json = row
        path = directory / ("all.js" if partition is None else f"{partition}.js")
        _append_statement(path, f"registerDataset({arguments},[{groups_json}]);")
        partitions.add(partition)
    return partitions - {None}


def _build_round_expression(column: str, sql_type: str, glossary: ColumnCatalog) -> str:
    if sql_type not in ("DOUBLE", "FLOAT"):
        return f'"{column}"'
    decimal_places = glossary.get_decimal_places(column)
    return f'if(isfinite("{column}"), round("{column}"::double, {decimal_places}), null)'


def _append_statement(path: Path, statement: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8", newline="\n") as script:
        script.write(statement.replace("<", r"\u003c") + "\n")
