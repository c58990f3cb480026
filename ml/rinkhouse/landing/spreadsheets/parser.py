"""Parsing CSV text, with detection of the separator and the header row."""

import csv
import io
from collections.abc import Iterator

from rinkhouse.landing.parse_result import ParsedFile, ParseError
from rinkhouse.landing.spreadsheets.header import MAX_HEADER_LINE, Header, find_header
from rinkhouse.landing.spreadsheets.rows import parse_rows

SEPARATORS = ",;\t|"
HEADER_SEARCH_CHARACTERS = 16_384


def parse_csv(text: str) -> ParsedFile:
    """Return the typed rows of a CSV file. Raises as `find_header` does if it is no known table."""
    first_lines = _split_lines(text[:HEADER_SEARCH_CHARACTERS])[:MAX_HEADER_LINE]
    header = find_header(
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for number, line in enumerate(first_lines, 1)
        for separator in SEPARATORS
        if separator in line
    )
    return parse_rows(header, _iter_records(_split_lines(text), header))


def _split_lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _iter_records(lines: list[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Yield the starting line number and the cells of each row below `header`."""
    column_count = max(index for index, name in enumerate(header.names, 1) if name)
    reader = csv.reader(
        lines[header.line :], delimiter=header.separator, skipinitialspace=True, strict=True
    )
    line = header.line + 1
    try:
        for cells in reader:
            if "".join(cells[column_count:]).strip():
                raise ParseError(
                    f"has more cells on line {line} than its header has names. "
                    f"Put quotes around a value that contains {header.separator!r}"
                )
            yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise ParseError(f"has a stray quote on line {line} ({error}). Remove it") from None
