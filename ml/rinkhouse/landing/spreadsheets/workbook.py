"""Parsing .xlsx workbooks. Each visible sheet is validated like a CSV file."""

import io
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rinkhouse.landing.limits import MAX_SHEET_CELLS
from rinkhouse.landing.parse_result import (
    ParsedFile,
    ParseError,
    SkipFile,
    UnknownFormatError,
    UnrelatedFileError,
)
from rinkhouse.landing.spreadsheets.header import MAX_HEADER_LINE, find_header
from rinkhouse.landing.spreadsheets.rows import parse_rows
from rinkhouse.landing.spreadsheets.schemas import CSV_SCHEMAS, CsvSchema, Row


def read_workbook(data: bytes) -> ParsedFile:
    """Return the tables of the .xlsx bytes in `data`. One invalid sheet rejects the workbook."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError as error:
        raise ParseError(f"is a damaged workbook ({error})") from error
    tables: list[ParsedFile] = []
    skip_reasons: list[Exception] = []
    for sheet in workbook.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
            continue
        try:
            worksheet = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            tables.append(_read_sheet(worksheet))
        except (SkipFile, UnknownFormatError) as reason:
            skip_reasons.append(reason)
        except ParseError as error:
            raise ParseError(f"(sheet {sheet.name!r}) {error}") from error
        except CalamineError as error:
            raise ParseError(f"(sheet {sheet.name!r}) cannot be read ({error})") from error
    if not tables:
        raise (
            skip_reasons[0]
            if skip_reasons
            else UnrelatedFileError("is a workbook with no visible sheet")
        )
    return _combine_sheets(tables)


def _read_sheet(sheet: CalamineSheet) -> ParsedFile:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_SHEET_CELLS:
        raise ParseError(f"spans more than {MAX_SHEET_CELLS:,} cells, the limit for one sheet")
    values: Sequence[Sequence[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [(number, [_format_cell(cell) for cell in row]) for number, row in enumerate(values, 1)]
    header = find_header((number, "", cells) for number, cells in rows[:MAX_HEADER_LINE])
    return parse_rows(header, rows[header.line :])


def _format_cell(value: Any) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        # Exponent notation stops 1.125 from being read as 1,125 with a thousands separator.
        text = f"{value:.15g}"
        return f"{text}e0" if len(text.partition(".")[2]) == 3 else text
    return str(value)


def _check_key_conflicts(schema: CsvSchema, rows: pa.Table) -> None:
    row_by_key: dict[tuple[Any, ...], Row] = {}
    for row in rows.to_pylist():
        if row_by_key.setdefault(tuple(row[name] for name in schema.key), row) != row:
            key = ", ".join(f"{name} {row[name]}" for name in schema.key if row[name] is not None)
            raise ParseError(f"has two sheets of {schema.title} that disagree for {key}. Keep one")


def _combine_sheets(sheets: list[ParsedFile]) -> ParsedFile:
    simulated_flags = {sheet.simulated for sheet in sheets} - {None}
    if len(simulated_flags) > 1:
        raise ParseError("has both simulated and real sheets, which never share a home")
    tables_by_kind = defaultdict(list)
    for sheet in sheets:
        tables_by_kind[sheet.kind].append(sheet.rows[sheet.kind])
    rows = {name: pa.concat_tables(tables) for name, tables in tables_by_kind.items()}
    for schema in CSV_SCHEMAS:
        if schema.key and len(tables_by_kind.get(schema.name, ())) > 1:
            _check_key_conflicts(schema, rows[schema.name])
    merge_rules = {sheet.kind: sheet.merge_rule for sheet in sheets}
    return ParsedFile(
        " + ".join(tables_by_kind),
        rows,
        next(iter(simulated_flags), None),
        merge_rule="; ".join(
            rule if len(merge_rules) == 1 else f"{kind} {rule}"
            for kind, rule in merge_rules.items()
        ),
    )
