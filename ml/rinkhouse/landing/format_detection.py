"""Selecting a file's parser from its content."""

import json
import re

from rinkhouse.landing import spreadsheets
from rinkhouse.landing.limits import FILE_TOO_LARGE_MESSAGE, MAX_FILE_BYTES, MAX_TOKENS
from rinkhouse.landing.nhl import json_parser, toi_report_parser
from rinkhouse.landing.parse_result import ParsedFile, ParseError, SkipFile, UnknownFormatError

# The simulator's truth.json can exceed the size limits, so it is detected by its prefix.
_SIMULATION_TRUTH_PREFIX = re.compile(rb'\s*\{\s*("simulated":\s*true,\s*)?"truth":\s*\{')
_ZIP_SIGNATURE = b"PK\x03\x04"
# The first byte that is not whitespace, a byte-order mark or the padding of UTF-16.
_FIRST_BYTE = re.compile(rb"[^\s\0\xef\xbb\xbf\xfe\xff]")
# The header of every supported CSV table contains one of these words.
_HEADER_WORDS = re.compile(rb"team|game.?id|former", re.IGNORECASE)


def parse_file(data: bytes) -> ParsedFile:
    """Detect the format of the bytes in `data` and return their typed rows.

    Raises:
        SkipFile: The file is valid but has nothing to import.
        ParseError: The file is invalid, or its format is unknown.
    """
    if _SIMULATION_TRUTH_PREFIX.match(data):
        raise SkipFile("simulation's truth")
    first_byte = _FIRST_BYTE.search(data)
    if len(data) > MAX_FILE_BYTES:
        raise (UnknownFormatError if first_byte and first_byte[0] not in b"{[<" else ParseError)(
            FILE_TOO_LARGE_MESSAGE
        )
    if first_byte is None:
        raise UnknownFormatError("is empty")
    if data.startswith(_ZIP_SIGNATURE):
        return spreadsheets.read_workbook(data)
    if first_byte[0] == b"<":
        _check_token_count(data, b"<", "tags")
        # The report parser reads only ASCII, so an ASCII-compatible file needs no decoding.
        is_ascii_compatible = json.detect_encoding(data).startswith("utf-8")
        return toi_report_parser.parse_toi_report(
            data if is_ascii_compatible else _decode_text(data).encode()
        )
    text = _decode_text(data)
    if first_byte[0] in b"{[":
        _check_token_count(data, b",", "values")
        return json_parser.parse_json_response(text.encode())
    return spreadsheets.parse_csv(text)


def _decode_text(data: bytes) -> str:
    """Decode `data` strictly as UTF-8, UTF-16 or UTF-32. Other encodings raise `ParseError`."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data") and data[:1] in b"{[":
            raise ParseError(f"is truncated at byte {len(data):,}") from error
        line_number = error.object.count(b"\n", 0, error.start) + 1
        may_be_input = b"\0" not in data and _HEADER_WORDS.search(data)
        raise (ParseError if may_be_input else UnknownFormatError)(
            f"is not {error.encoding.upper()} text: byte {error.object[error.start]:#04x} on line "
            f"{line_number} is invalid. Save it as UTF-8, or a table as CSV UTF-8 or .xlsx"
        ) from error


def _check_token_count(text: bytes, delimiter: bytes, token_name: str) -> None:
    if len(text) > MAX_TOKENS and text.count(delimiter) > MAX_TOKENS:
        raise ParseError(f"has more than {MAX_TOKENS:,} {token_name}, the limit for one file")
