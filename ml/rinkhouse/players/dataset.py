"""Reads the dbt design tables of the player ratings into data frames."""

from collections.abc import Sequence

import duckdb
import pandas as pd
import pyarrow as pa

Connection = duckdb.DuckDBPyConnection


def read_season_pools(connection: Connection) -> dict[int, list[int]]:
    """Map each season to the seasons in its pool, oldest first."""
    return dict(
        connection.sql("""
            select season, list(member_season order by member_season)
            from intermediate.int_season_pool group by season order by season
        """).fetchall()
    )


def read_serving_release(connection: Connection) -> str | None:
    """Return the xG release of the published scores, or None if there are no shots."""
    return connection.sql("select max(xg_release) from main.fct_shot_xg").fetchall()[0][0]


def compute_season_fingerprints(connection: Connection, table: str) -> dict[int, int]:
    """Map each season of the intermediate `table` to an order-independent hash of its rows."""
    return dict(
        connection.sql(
            f"select season, sum(hash(*columns(*))) from intermediate.{table} group by season"
        ).fetchall()
    )


def read_stints(connection: Connection, season: int) -> pd.DataFrame:
    """Read the RAPM design rows of one `season`."""
    return _read_frame(connection, "int_rapm_design", [season], "game_id, stint_number, is_home")


def read_shots(connection: Connection, seasons: Sequence[int]) -> pd.DataFrame:
    """Read the skill design rows from the first to the last of `seasons`, in date order."""
    return _read_frame(connection, "int_skill_design", seasons, "game_date, game_id, event_id")


def read_traits(connection: Connection, season: int) -> pd.DataFrame:
    """Read the skater covariates of the pool that ends with `season`."""
    return _read_frame(connection, "int_skater_covariate", [season], "sample_name, player_id")


def _read_frame(
    connection: Connection, table: str, seasons: Sequence[int], order_by: str
) -> pd.DataFrame:
    """`order_by` must be a unique key: the fits are reproducible only for a fixed row order."""
    rows = connection.sql(f"""
        from intermediate.{table}
        where season between {min(seasons)} and {max(seasons)} order by {order_by}
    """).to_arrow_table()
    return rows.to_pandas(
        date_as_object=False,
        types_mapper=lambda dtype: pd.ArrowDtype(dtype) if pa.types.is_list(dtype) else None,
    )
