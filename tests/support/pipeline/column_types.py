"""SQL expressions of the types that DuckDB 1.1 can and cannot read."""

READABLE_VALUES = [
    *(f"1::{name}" for name in ("tinyint", "smallint", "integer", "bigint", "hugeint", "bignum")),
    *(f"1::{name}" for name in ("utinyint", "usmallint", "uinteger", "ubigint", "uhugeint")),
    *(f"'1'::{name}" for name in ("boolean", "float", "double", "decimal(9, 2)", "enum('1')")),
    *(f"'1'::{name}" for name in ("varchar", "json", "blob", "bit")),
    *(f"'2024-01-02'::{name}" for name in ("date", "timestamp", "timestamptz")),
    *(f"'2024-01-02'::timestamp_{unit}" for unit in ("s", "ms", "ns")),
    *(f"'10:00:00'::{name}" for name in ("time", "timetz", "interval")),
    "null",
    "uuid()",
    "'POINT(1 1)'::geometry",
    "[1, 2]::integer[2]",
    "map {'a': [{'b': 1}]}",
    "union_value(a := 1)",
]
UNREADABLE_VALUES = [
    "'10:00'::time_ns",
    "now()::timestamptz_ns",
    "1::variant",
    "row(1, 2)",
    "{}",
    "[{'a': '10:00'::time_ns}]",
]
