"""Identifying a table by its header row."""

from collections.abc import Iterable
from dataclasses import dataclass

from rinkhouse.landing.parse_result import ParseError, SkipFile, UnknownFormatError
from rinkhouse.landing.spreadsheets.converters import normalize_keyword, normalize_text
from rinkhouse.landing.spreadsheets.schemas import CSV_SCHEMAS, CsvSchema

MAX_HEADER_LINE = 30
# These columns distinguish an exported soccer forecast from a squad, whose columns it shares.
OUTPUT_COLUMNS = frozenset(map(normalize_keyword, ("p_score", "start_prob_source")))

HeaderRow = tuple[int, str, list[str]]
"""A row that may be a header, as its line number, separator and cells."""


@dataclass(frozen=True)
class Header:
    """A candidate header row for `schema`. `names` are its cells as normalized keywords."""

    schema: CsvSchema
    line: int
    separator: str
    names: list[str]

    @property
    def missing_columns(self) -> list[str]:
        return [
            name
            for name in self.schema.required_columns
            if normalize_keyword(name) not in self.names
        ]

    @property
    def matched_column_count(self) -> int:
        return sum(normalize_keyword(name) in self.names for name in self.schema.columns)

    @property
    def is_near_match(self) -> bool:
        """Whether the file was probably meant as this table, despite its missing columns."""
        column_count = len(set(self.names) - {""})
        if len(self.missing_columns) == 1 and self.matched_column_count == column_count >= 2:
            return True
        max_missing_count = 2 if self.matched_column_count < 5 else 3
        return len(self.missing_columns) <= max_missing_count and self.matched_column_count >= max(
            3, column_count / 2
        )


def find_header(rows: Iterable[HeaderRow]) -> Header:
    """Return the first of `rows` that has all the required columns of a schema.

    Raises:
        SkipFile: The table was exported by rinkhouse.
        ParseError: A row lacks only a few required columns.
        UnknownFormatError: No row resembles a known header.
    """
    candidates = []
    for line, separator, cells in rows:
        names = [normalize_keyword(normalize_text(cell)) for cell in cells]
        if OUTPUT_COLUMNS.intersection(names):
            raise SkipFile("table exported by rinkhouse")
        candidates += [Header(schema, line, separator, names) for schema in CSV_SCHEMAS]
    if complete_matches := [header for header in candidates if not header.missing_columns]:
        return max(complete_matches, key=lambda header: (-header.line, header.matched_column_count))
    if near_matches := [header for header in candidates if header.is_near_match]:
        raise ParseError(
            f"looks like {_describe_closest(near_matches)}. Add or rename columns in the header"
        )
    cause = "is not a kind of file that rinkhouse reads"
    if partial_matches := [header for header in candidates if header.matched_column_count >= 2]:
        cause += f". The closest is {_describe_closest(partial_matches)}"
    raise UnknownFormatError(cause)


def _describe_closest(headers: list[Header]) -> str:
    best_score = max(
        header.matched_column_count - len(header.missing_columns) for header in headers
    )
    descriptions = [
        f"{header.schema.title} without the "
        + ("column " if len(header.missing_columns) == 1 else "columns ")
        + " and ".join(header.missing_columns)
        for header in headers
        if header.matched_column_count - len(header.missing_columns) == best_score
    ]
    return ", or ".join(dict.fromkeys(descriptions))
