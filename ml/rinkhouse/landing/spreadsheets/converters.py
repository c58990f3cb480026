"""Converting spreadsheet cells to typed values. Each `ValueError` states the expected format."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import pyarrow as pa

_INVISIBLE_CHARACTERS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([., '’]\d{3})+")
_TIME = re.compile(r"[T ]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M|Z|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_MONTH_NAMED = re.compile(
    r"(?:(?P<before>\d\d?)[-. ]+)?(?P<month>[a-z]{3,9})[-. ]+"
    r"(?:(?P<after>\d\d?),? )?(?P<year>\d{4})"
)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)


@dataclass(frozen=True)
class ColumnConverter:
    type: pa.DataType
    make_parser: Callable[[Iterable[str]], Callable[[str], Any]]
    """Takes all of a column's cell texts, and returns the function that parses one cell."""
    null_texts: frozenset[str] = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—"})

    def is_blank(self, text: str) -> bool:
        return text in self.null_texts or (
            self.type != pa.string() and text.lower() in self.null_texts
        )


def normalize_text(text: str) -> str:
    """Return `text` in NFKC form, with whitespace collapsed and control characters removed."""
    return " ".join(_INVISIBLE_CHARACTERS.sub("", unicodedata.normalize("NFKC", text)).split())


def normalize_keyword(text: str) -> str:
    """Return `text` casefolded and alphanumeric only: `Home team` becomes `hometeam`."""
    return re.sub(r"[\W_]", "", text.casefold())


def make_number_converter(
    minimum: float, maximum: float, is_integer: bool = False
) -> ColumnConverter:
    """Return a converter for numbers from `minimum` to `maximum`, inclusive.

    It accepts decimal commas, thousands separators and, if `maximum` is at most 1, percentages.
    Text with two in-range interpretations is rejected. `is_integer` rejects fractions.
    """

    def parse_cell(text: str) -> float:
        text = text.replace("\N{MINUS SIGN}", "-")
        digits = text.removesuffix("%").strip() if maximum <= 1 else text
        candidates = set()
        if _NUMBER.fullmatch(digits):
            candidates.add(float(digits.replace(",", ".")) / (1 if digits == text else 100))
        if _THOUSANDS.fullmatch(text):
            candidates.add(float(re.sub(r"\D", "", text)))
        valid_values = [
            value
            for value in sorted(candidates)
            if minimum <= value <= maximum and (value % 1 == 0 or not is_integer)
        ]
        if len(valid_values) > 1:
            raise ValueError(
                f"It could be {valid_values[0]:g} or {valid_values[1]:g}. Write one of those"
            )
        if not valid_values:
            number_type = "whole number" if is_integer else "number"
            raise ValueError(f"Write a {number_type} from {minimum} to {maximum}")
        return int(valid_values[0]) if is_integer else valid_values[0]

    return ColumnConverter(pa.int64() if is_integer else pa.float64(), lambda _: parse_cell)


def make_enum_converter(spellings: Mapping[Any, str]) -> ColumnConverter:
    """Return a converter to the keys of `spellings`.

    Each value lists a key's accepted spellings, separated by spaces. Errors show the first one.
    """
    values_by_keyword = {
        normalize_keyword(word): key for key, words in spellings.items() for word in words.split()
    }
    allowed_spellings = ", ".join(words.split()[0] for words in spellings.values())

    def parse_cell(text: str) -> Any:
        word = re.sub(r"^(\d+)[.,]0+$", r"\1", text)
        if re.search(r"^-|\d\W+\d", word) or normalize_keyword(word) not in values_by_keyword:
            raise ValueError(f"Write one of: {allowed_spellings}")
        return values_by_keyword[normalize_keyword(word)]

    return ColumnConverter(pa.scalar(next(iter(spellings))).type, lambda _: parse_cell)


def _parse_text(text: str) -> str:
    if "\ufffd" in text:
        raise ValueError("An earlier conversion replaced a character with U+FFFD. Retype it")
    if re.fullmatch(r"#[A-Z/0]+[!?]", text):
        raise ValueError("That is a formula error value. Fix the formula")
    return text


def _make_date_parser(column: Iterable[str]) -> Callable[[str], date]:
    """Return a date parser whose day/month order is inferred from all the texts in `column`."""
    matches = [match for text in column if (match := _YEAR_LAST.fullmatch(_TIME.sub("", text)))]
    is_day_first = any(int(match[1]) > 12 or match[2] == "." for match in matches)
    is_month_first = any(int(match[3]) > 12 for match in matches)

    def parse_cell(text: str) -> date:
        text = _TIME.sub("", text).lower()
        year = month = day = 0
        if match := _YEAR_FIRST.fullmatch(text):
            year, month, day = (int(part) for part in match.groups() if part)
        elif match := _YEAR_LAST.fullmatch(text):
            first, second, year = int(match[1]), int(match[3]), int(match[4])
            if is_day_first == is_month_first and first != second:
                raise ValueError(
                    "The column is ambiguous about whether the day or the month comes first. "
                    "Write its dates like 2026-06-21"
                )
            day, month = (first, second) if is_day_first else (second, first)
        elif match := _MONTH_NAMED.fullmatch(text):
            month_numbers = (
                number for number, name in enumerate(_MONTHS, 1) if name.startswith(match["month"])
            )
            year, month = int(match["year"]), next(month_numbers, 0)
            day = int(match["before"] or match["after"] or 0)
        try:
            return date(year if 1850 <= year <= 2200 else 0, month, day)
        except ValueError:
            raise ValueError("Write a valid date with its full year, like 2026-06-21") from None

    return parse_cell


TEXT = ColumnConverter(
    pa.string(), lambda _: _parse_text, frozenset({"", "NA", "N/A", "n/a", "#N/A", "-"})
)
DATE = ColumnConverter(pa.date32(), _make_date_parser)
