"""Every cookbook query returns rows on the real seasons."""

import pytest

from support.core.cookbook import QUERIES_BY_TITLE
from support.harness import query_frame


@pytest.mark.parametrize("title", QUERIES_BY_TITLE)
def test_query_returns_rows_on_real_games(real_home, title):
    assert len(query_frame(real_home, QUERIES_BY_TITLE[title])) > 1
