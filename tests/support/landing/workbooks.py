"""Building .xlsx workbooks."""

import io
from datetime import date, time

import xlsxwriter

XG_ROWS = [
    ["as_of", "team", "player", "npxg_per_90", "minutes"],
    [date(2030, 5, 6), "Côte d'Or", "Zoë Ash", 1.125, 1800],
]


CORRECTION_ROWS = [
    ["game_id", "event_id", "field", "value"],
    [2015020001, 7, "situation_code", 651],
    [2015020001, 7, "time_in_period", time(12, 34)],
]


def build_workbook(**sheets):
    """Each sheet's rows start at B3. A sheet named `hidden` is hidden."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "dd/mm/yyyy hh:mm"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            if name == "hidden":
                sheet.hide()
            for index, row in enumerate(rows, 2):
                sheet.write_row(index, 1, row)
    return output.getvalue()
