"""The dbt macro that `fetch` renders without dbt."""

import pytest

from rinkhouse.landing.format_detection import parse_file
from rinkhouse.landing.json_schema import insert_constant_column
from rinkhouse.landing.nhl.shift_coverage import find_games_with_complete_shifts
from support.landing.server import filter_chart


@pytest.mark.parametrize(("period_count", "complete_game_count"), [(9, 1), (2, 0)])
def test_a_chart_must_cover_every_period(plays, chart, period_count, complete_game_count):
    truncated_chart = filter_chart(chart, lambda row: row["period"] <= period_count)
    rows_by_table = parse_file(plays).rows | parse_file(truncated_chart).rows
    tables = {
        name: insert_constant_column(rows, "revision", 1) for name, rows in rows_by_table.items()
    }
    assert len(find_games_with_complete_shifts(tables)) == complete_game_count
