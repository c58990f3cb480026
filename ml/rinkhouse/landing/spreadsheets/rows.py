"""Converting the text cells under a header to validated, typed rows."""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from rinkhouse.landing.parse_result import ParsedFile, ParseError
from rinkhouse.landing.spreadsheets.converters import normalize_keyword, normalize_text
from rinkhouse.landing.spreadsheets.header import Header
from rinkhouse.landing.spreadsheets.schemas import CsvSchema, Row

MAX_REPORTED_ERRORS = 10

Records = dict[int, list[str]]
"""Each row's cells, by line number."""
Errors = dict[int, str]
"""The first error of each invalid row, by line number, worded to follow "has"."""


def parse_rows(header: Header, lines: Iterable[tuple[int, list[str]]]) -> ParsedFile:
    """Parse the numbered `lines` under `header`. Any invalid row rejects the whole table."""
    schema = header.schema
    records = _collect_records(header, lines)
    if not records:
        raise ParseError(f"has the header of {schema.title} but no rows")
    errors: Errors = {}
    columns = [_parse_column(name, header, records, errors) for name in schema.columns]
    names = list(schema.columns)
    rows = {
        line: dict(zip(names, values, strict=True))
        for line, values in zip(records, zip(*columns, strict=True), strict=True)
        if line not in errors
    }
    valid_rows = _validate_rows(schema, rows, errors)
    if errors:
        raise ParseError(_format_errors(errors))
    typed_rows = pa.Table.from_pylist(valid_rows, schema.arrow_schema)
    # Only the simulator writes a `simulated` column. Tables such as injuries suit any home.
    simulated = None
    if "simulated" in header.names:
        simulated = True
    elif schema.is_real_data:
        simulated = False
    return ParsedFile(
        schema.name, {schema.name: typed_rows}, simulated, merge_rule=schema.merge_rule
    )


def _collect_records(header: Header, lines: Iterable[tuple[int, list[str]]]) -> Records:
    """Drop empty rows, code fences and repeated headers, and pad short rows."""
    records = {}
    first_index, first_name = next((index, name) for index, name in enumerate(header.names) if name)
    for line, cells in lines:
        padded = cells + [""] * (len(header.names) - len(cells))
        is_repeated_header = normalize_keyword(padded[first_index]) == first_name and all(
            normalize_keyword(normalize_text(cell)) == name
            for cell, name in zip(padded, header.names, strict=False)
        )
        if "".join(cells).strip().strip("`") and not is_repeated_header:
            records[line] = padded
    return records


def _parse_column(name: str, header: Header, records: Records, errors: Errors) -> list[Any]:
    """Return the column's values. An invalid cell gives None and is added to `errors`."""
    indexes = [
        index for index, keyword in enumerate(header.names) if keyword == normalize_keyword(name)
    ]
    if not indexes:
        return [None] * len(records)
    if len(indexes) > 1:
        raise ParseError(f"has the column {name} twice on line {header.line}. Remove one")
    converter = header.schema.columns[name]
    raw_texts = [cells[indexes[0]] for cells in records.values()]
    normalized_texts = {raw_text: normalize_text(raw_text) for raw_text in dict.fromkeys(raw_texts)}
    parse_cell = converter.make_parser(normalized_texts.values())
    values, cell_errors = {}, {}
    for raw_text, text in normalized_texts.items():
        try:
            if converter.is_blank(text) and name in header.schema.non_null_columns:
                raise ValueError("A value is required. Fill it in, or delete the row")
            values[raw_text] = None if converter.is_blank(text) else parse_cell(text)
        except ValueError as error:
            cell_errors[raw_text] = error
    for line, raw_text in zip(records, raw_texts, strict=True):
        if raw_text in cell_errors:
            description = (
                f"{normalized_texts[raw_text][:60]!r} as" if normalized_texts[raw_text] else "no"
            )
            errors.setdefault(line, f"{description} {name} on line {line}. {cell_errors[raw_text]}")
    return [values.get(raw_text) for raw_text in raw_texts]


def _validate_rows(schema: CsvSchema, rows: dict[int, Row], errors: Errors) -> list[Row]:
    """Return the normalized rows, and add the invalid ones to `errors`."""
    valid_rows: dict[int, Row] = {}
    first_lines: dict[tuple[Any, ...], int] = {}
    for line, row in rows.items():
        try:
            valid_rows[line] = schema.validate_row(row)
        except ValueError as error:
            errors[line] = f"an error on line {line}: {error}"
            continue
        if schema.key:
            first_line = first_lines.setdefault(tuple(row[name] for name in schema.key), line)
            if valid_rows[first_line] != valid_rows[line]:
                errors[line] = (
                    f"rows that disagree on lines {first_line} and {line}, for the same "
                    f"{', '.join(schema.key)}. Keep one"
                )
    return list(valid_rows.values())


def _format_errors(errors: Errors) -> str:
    messages = [errors[line] for line in sorted(errors)[:MAX_REPORTED_ERRORS]]
    if len(errors) > len(messages):
        messages.append(f"{len(errors):,} invalid rows in total")
    return "has " + ". It has ".join(messages)
