"""Converting JSON objects to typed Arrow columns."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.json as pj

from rinkhouse.landing.parse_result import ParseError


@dataclass(frozen=True)
class ColumnType:
    """A column's Arrow type, and the function that converts a decoded JSON value to it."""

    arrow: pa.DataType
    convert: Callable[[Any], Any]


def _parse_integer(value: Any, bits: int) -> int:
    number = round(msgspec.convert(value, float, strict=False))
    if abs(number) >= 2**bits:
        raise OverflowError
    return number


def _parse_text(value: Any) -> str:
    return value if isinstance(value, str) else str(msgspec.convert(value, int))


def _parse_date(value: Any) -> date | None:
    try:
        return date.fromisoformat(_parse_text(value)[:10]) if value else None
    except ValueError:
        raise ParseError(f"has the date {str(value)[:40]!r}, not one like 2023-10-25") from None


def _parse_utc_timestamp(value: Any) -> datetime:
    timestamp = msgspec.convert(value, datetime)
    return timestamp.astimezone(UTC).replace(tzinfo=None) if timestamp.tzinfo else timestamp


INTEGER = ColumnType(pa.int32(), partial(_parse_integer, bits=31))
BIGINT = ColumnType(pa.int64(), partial(_parse_integer, bits=53))
TEXT = ColumnType(pa.string(), _parse_text)
# Restores the leading zero of a code such as "0651" that was saved as the number 651.
FOUR_DIGITS = ColumnType(
    pa.string(), lambda value: f"{value:04}" if type(value) is int else _parse_text(value)
)
DATE = ColumnType(pa.date32(), _parse_date)
TIMESTAMP = ColumnType(pa.timestamp("us"), _parse_utc_timestamp)


class JsonTableSchema:
    """A raw table's columns. Each keyword maps a column name to its dotted JSON path and type."""

    def __init__(self, **columns: tuple[str, ColumnType]) -> None:
        self._types_by_path = dict(columns.values())
        self._row_type = pa.struct(
            [(name, column_type.arrow) for name, (_, column_type) in columns.items()]
        )
        self._depth = max(path.count(".") for path in self._types_by_path)
        schema = pa.schema({"rows": pa.list_(_build_struct_type(self._types_by_path))})
        self._parse_options = pj.ParseOptions(schema, unexpected_field_behavior="ignore")

    @property
    def arrow_schema(self) -> pa.Schema:
        return pa.schema(self._row_type)

    def get_fields(self, *names: str) -> list[pa.Field]:
        """Return the Arrow fields of the columns in `names`."""
        return [self._row_type.field(name) for name in names]

    def decode_array(self, array: msgspec.Raw | bytes) -> pa.Table:
        """Return one row for each object in the encoded JSON `array`.

        Arrow's parser is tried first. A value of an unexpected type falls back to
        `convert_objects`.
        """
        # Arrow parses newline-delimited objects in blocks, so wrap the array as one such block.
        block = b"".join([b'{"rows":', array, b"}\n"])
        read_options = pj.ReadOptions(use_threads=False, block_size=len(block))
        with contextlib.suppress(pa.ArrowInvalid):
            row_list = pj.read_json(pa.BufferReader(block), read_options, self._parse_options)[
                "rows"
            ].chunk(0)
            row_list.validate(full=True)
            if not row_list.null_count and not row_list.values.null_count:
                rows = pa.Table.from_struct_array(row_list.values)
                for _ in range(self._depth):
                    rows = rows.flatten()
                return rows.select(list(self._types_by_path)).rename_columns(self._row_type.names)
        return self.convert_objects(msgspec.json.decode(array, type=list[dict[str, Any] | None]))

    def convert_objects(self, objects: Iterable[Mapping[str, Any] | None]) -> pa.Table:
        """Return one row for each non-empty item of `objects`. Inconvertible values become null."""
        rows = [
            tuple(
                _get_value_at_path(json_object, path, column_type)
                for path, column_type in self._types_by_path.items()
            )
            for json_object in objects
            if json_object
        ]
        return pa.Table.from_struct_array(pa.array(rows, self._row_type))


def _build_struct_type(types_by_path: Mapping[str, ColumnType]) -> pa.DataType:
    """Return the nested Arrow type of an object that has the dotted paths in `types_by_path`."""
    fields: dict[str, pa.DataType] = {}
    nested_paths: dict[str, dict[str, ColumnType]] = {}
    for path, column_type in types_by_path.items():
        key, _, subpath = path.partition(".")
        if subpath:
            nested_paths.setdefault(key, {})[subpath] = column_type
        else:
            fields[key] = column_type.arrow
    return pa.struct(
        fields | {key: _build_struct_type(subpath) for key, subpath in nested_paths.items()}
    )


def _get_value_at_path(value: Any, path: str, column_type: ColumnType) -> Any:
    for key in path.split("."):
        if isinstance(value, dict):
            value = value.get(key)
        elif key != "default":  # A localised name may be a plain string, not {"default": ...}.
            return None
    if value is not None:
        with contextlib.suppress(msgspec.ValidationError, ValueError, OverflowError):
            return column_type.convert(value)
    return None


def insert_constant_column(rows: pa.Table, name: str, value: int) -> pa.Table:
    """Return `rows` with a new first column `name`, which holds `value` in every row."""
    return rows.add_column(0, name, pa.repeat(pa.scalar(value, pa.int64()), len(rows)))
