"""Rebuilds fct_shot and feature tables from perturbed raw rows of some games, for leak tests."""

from importlib.resources import files
from weakref import WeakKeyDictionary

import duckdb
import pandas as pd
import pyarrow as pa

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import quote_identifier
from rinkhouse.warehouse.replay import list_upstream_nodes, open_replay_database, replay_models
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.xg.dataset import SHOT_MODEL_ID, ShotDataset, list_required_columns
from rinkhouse.xg.feature_tables import find_feature_models, join_feature_tables, locate_columns
from rinkhouse.xg.recipe_schema import Recipe

PERTURBED_GAME_COUNT, HISTORY_GAME_COUNT = 240, 60
FEED_TABLES = ("game", "event", "roster_spot", "shift", "report_shift", "player")

# Rebuilt shots by (last_season, perturbation). Each table takes seconds, and serves any recipe
# whose columns it has.
_shot_tables: WeakKeyDictionary[BuildSession, dict[tuple[int, str | None], pa.Table]] = (
    WeakKeyDictionary()
)


def read_perturbed_shots(
    session: BuildSession, recipe: Recipe, last_season: int, perturbation: str | None
) -> pd.DataFrame:
    """Return `recipe`'s shots for the latest games up to `last_season`.

    `perturbation` names a script in perturbations/. None gives the unperturbed reference rows.
    """
    if session not in _shot_tables:
        session.create_source_views()
        _shot_tables[session] = {}
    tables, key = _shot_tables[session], (last_season, perturbation)
    columns = list_required_columns(recipe)
    if key not in tables or not set(columns).issubset(tables[key].column_names):
        tables[key] = _build_shot_table(session, columns, last_season, perturbation)
    with duckdb.connect() as connection:
        connection.from_arrow(tables[key]).create("fct_shot")
        shots = ShotDataset(connection, recipe)
        seasons = connection.sql("select distinct season from fct_shot order by season").fetchall()
        return shots.load_seasons([season for (season,) in seasons])


def _build_shot_table(
    session: BuildSession, columns: list[str], last_season: int, perturbation: str | None
) -> pa.Table:
    """Rebuild fct_shot and the feature tables that have `columns`, and return their join."""
    columns_by_table = locate_columns(session.connection, columns)
    model_ids = [SHOT_MODEL_ID] + [
        node_id
        for node_id, model in find_feature_models(session.graph).items()
        if model.name in columns_by_table
    ]
    rows = session.connection.sql(f"""
        select distinct game_id, game_date from main.fct_shot where season <= {last_season}
        order by game_date desc, game_id desc limit {PERTURBED_GAME_COUNT + HISTORY_GAME_COUNT}
    """).fetchall()
    sample_ids = [game_id for game_id, _ in rows]
    perturbed_count = max(
        len(sample_ids) * PERTURBED_GAME_COUNT // (PERTURBED_GAME_COUNT + HISTORY_GAME_COUNT), 1
    )
    perturbed_ids = sample_ids[:perturbed_count]
    with open_replay_database(session) as connection:
        _copy_raw_tables(session, connection, model_ids, sample_ids)
        connection.execute(
            "create table perturbed_games as select unnest(?) as game_id", [perturbed_ids]
        )
        for script in filter(None, ["one_day", perturbation]):
            connection.execute(
                (files("rinkhouse.xg") / "perturbations" / f"{script}.sql").read_text("utf-8")
            )
        replay_models(session, connection, model_ids)
        try:
            shots = connection.sql(join_feature_tables(connection, columns_by_table))
        except RinkhouseError as error:
            raise RinkhouseError(
                f"{error}\nThis happened in the leak tests, which move the sampled games to one "
                "date. Join on game_id, and not on a team and game_date."
            ) from error
        return shots.filter(f"game_id in {perturbed_ids}").to_arrow_table()


def _copy_raw_tables(
    session: BuildSession,
    connection: duckdb.DuckDBPyConnection,
    model_ids: list[str],
    game_ids: list[int],
) -> None:
    """Copy the games' raw rows behind `model_ids`, and their fct_event as `original_events`."""
    nodes = list_upstream_nodes(session, model_ids).values()
    names = {node.name for node in nodes if node.schema == "raw"}.union(FEED_TABLES)
    relations = {name: f"raw.{quote_identifier(name)}" for name in names}
    for table, relation in (relations | {"original_events": "main.fct_event"}).items():
        rows = session.connection.sql(f"from {relation}")
        if table == "correction":
            # A correction would overwrite the perturbed value.
            rows = rows.limit(0)
        elif "game_id" in rows.columns:
            rows = rows.filter(f"game_id in {game_ids}")
        connection.from_arrow(rows.to_arrow_table()).create(table)
