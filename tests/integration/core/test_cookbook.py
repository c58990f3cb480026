"""The cookbook's examples run on simulated games, and docs/tables.md lists every table."""

import re

import pytest

from support.core.cookbook import COOKBOOK, QUERIES_BY_TITLE
from support.harness import ROOT, query_frame, query_scalar


@pytest.mark.parametrize("title", QUERIES_BY_TITLE)
def test_query_returns_rows_on_simulated_games(demo_home, corrupted_league, title):
    sql = QUERIES_BY_TITLE[title]
    home, year = (
        (corrupted_league / "home", 2010) if "mart_data_quality" in sql else (demo_home, 2012)
    )
    name, team = query_frame(
        home, "select player_name, team from mart_wowy order by season desc"
    ).iloc[0]
    substitutions = {"20232024": f"{year}{year + 1}", "2023-": f"{year}-", "EDM": team}
    for real, simulated in (substitutions | {"Connor McDavid": name}).items():
        sql = sql.replace(real, simulated)
    result = query_frame(home, sql)
    assert len(result) > 1
    assert result.notna().any().all()


def test_pandas_example_runs(demo_home):
    namespace = {}
    code = re.search(r"```python\n(.*?)```", COOKBOOK, flags=re.DOTALL)[1]
    exec(code.replace("data/", f"{demo_home}/"), namespace)
    row_count = query_scalar(
        demo_home, "select count(*) from mart_team_season where strength = '5v5'"
    )
    assert len(namespace["teams"]) == row_count > 0


def test_tables_page_lists_every_published_table(demo_home):
    page = (ROOT / "docs/tables.md").read_text()
    table_names = query_frame(demo_home, "show tables")["name"]
    assert [name for name in table_names if f"`{name}`" not in page] == []
