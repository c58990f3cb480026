"""Terminal output of `rinkhouse players` and `rinkhouse backfit`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rinkhouse.core.console import print_message, print_table
from rinkhouse.core.errors import RinkhouseError

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyConnection

LEADERS_QUERY = """
    select player_name, position, teams, games_played, ev_offence, ev_defence, power_play,
        penalty_kill, finishing, saving, penalties, war, war_low, war_high,
        concat_ws(', ', nullif(evidence, 'enough'), if(is_provisional, 'provisional', null)) as note
    from mart_player_value
    where season = $season
        and contains(strip_accents(lower(coalesce(player_name, ''))), strip_accents(lower($name)))
    order by war desc, player_id
    limit $limit
"""


def print_war_leaders(marts: DuckDBPyConnection, season: int, name: str, limit: int) -> None:
    """Print up to `limit` players of `season` whose name contains `name`, by descending WAR."""
    rows = marts.execute(LEADERS_QUERY, {"season": season, "name": name, "limit": limit}).fetchall()
    if not rows:
        raise RinkhouseError(f"No player of {season} has a name that contains {name!r}.")
    print_message(f"Regular season {season}. war_low and war_high bound a 95% interval.")
    print_table([column[0] for column in marts.description], rows, digits=1)


def print_backfit_ablation(season: int, iterations: pd.DataFrame, ablation: pd.DataFrame) -> None:
    """Print the backfit's `iterations` before `season`, and the `ablation` evaluated on it."""
    print(f"Player effects at each backfit sweep, fitted on the games before {season}:")
    print_table(iterations.columns, iterations.itertuples(index=False), digits=6)
    print(f"\nLog-loss reduction of each model against its baseline, on {season}:")
    print_table(ablation.columns, ablation.itertuples(index=False), digits=6)
    print()
