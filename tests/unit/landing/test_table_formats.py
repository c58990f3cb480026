"""Parsing workbooks, nearly matching headers, invalid encodings and exported marts."""

import pytest
import yaml

from rinkhouse.landing import format_detection
from rinkhouse.landing.parse_result import ParseError, SkipFile, UnknownFormatError
from support.harness import ROOT
from support.landing.workbooks import CORRECTION_ROWS, XG_ROWS, build_workbook


def test_an_invalid_cell_is_reported_with_its_sheet_and_row():
    workbook = build_workbook(fixes=CORRECTION_ROWS, xg=[XG_ROWS[0], [*XG_ROWS[1][:3], 45, 1800]])
    with pytest.raises(ParseError, match=r"sheet 'xg'.*'45' as npxg_per_90 on line 4"):
        format_detection.parse_file(workbook)


def test_sheets_that_disagree_on_a_key_are_rejected():
    workbook = build_workbook(old=XG_ROWS, new=[XG_ROWS[0], [*XG_ROWS[1][:3], 0.5, 1800]])
    with pytest.raises(ParseError, match=r"two sheets of non-penalty xG that disagree.*Zoë Ash"):
        format_detection.parse_file(workbook)


def test_a_sheet_past_the_cell_limit_is_rejected():
    rows = [*XG_ROWS, [None] * 999 + ["stray"], *[[]] * 6000, ["stray"]]
    with pytest.raises(ParseError, match="more than 5,000,000 cells"):
        format_detection.parse_file(build_workbook(xg=rows))


def test_undecodable_files_about_something_else_are_unrelated():
    for content in ("Café list\n".encode("cp1252"), b"\x89PNG\r\n\x1a\n\0\0team"):
        with pytest.raises(UnknownFormatError):
            format_detection.parse_file(content)


def test_invalid_utf16_is_never_replaced():
    content = "alias,name,team\nAl\ud800x,Alan,A\n".encode("utf-16", "surrogatepass")
    with pytest.raises(ParseError, match="is not UTF-16"):
        format_detection.parse_file(content)


def test_no_exported_mart_is_an_input_or_a_near_match():
    models = [
        model
        for path in (ROOT / "models/marts").rglob("*.yml")
        for model in yaml.safe_load(path.read_text(encoding="utf-8")).get("models", [])
    ]
    assert "mart_soccer_forecast" in [model["name"] for model in models]
    for model in models:
        header = ",".join(column["name"] for column in model["columns"])
        with pytest.raises((SkipFile, UnknownFormatError)):
            format_detection.parse_file(f"{header}\n".encode())
