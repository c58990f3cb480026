"""Parsers for corrections and soccer tables, saved as CSV or .xlsx."""

from rinkhouse.landing.spreadsheets.parser import parse_csv
from rinkhouse.landing.spreadsheets.workbook import read_workbook

__all__ = ["parse_csv", "read_workbook"]
