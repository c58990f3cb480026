"""Explains the published xG of one shot with the model that scored it."""

from dataclasses import dataclass

import duckdb
import pandas as pd

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import list_published_tables
from rinkhouse.xg.feature_tables import select_shots
from rinkhouse.xg.model import XG_TOLERANCE
from rinkhouse.xg.serving_model import load_serving_model


@dataclass(frozen=True)
class ShotExplanation:
    shot: pd.Series
    """The shot's columns."""
    score: pd.Series
    """Its row of fct_shot_xg."""
    current_xg: float
    """The xG that the model of `score` gives on the shot's current features."""
    baseline: float
    contributions: pd.Series
    """Log odds by feature. With `baseline`, they add up to the log odds of `current_xg`."""

    @property
    def is_stale(self) -> bool:
        """Whether the features have changed the model's xG since the score was pinned."""
        return abs(self.current_xg - self.score["xg"]) > XG_TOLERANCE


def explain_shot(
    home: Home, marts: duckdb.DuckDBPyConnection, game_id: int, event_id: int
) -> ShotExplanation | None:
    """Return the explanation of a shot in `marts`, or None for a blocked attempt."""
    if not {"fct_shot", "fct_shot_xg"} <= set(list_published_tables(marts)):
        raise RinkhouseError("No xG is published yet. Run `rinkhouse build`.")
    key_filter = f"game_id = {game_id:d} and event_id = {event_id:d}"
    shots = marts.sql(f"from fct_shot where {key_filter}").df()
    if shots.empty:
        raise RinkhouseError(_describe_missing_shot(marts, game_id, event_id))
    if shots["is_blocked"].item():
        return None
    scores = marts.sql(f"from fct_shot_xg where {key_filter} and xg is not null").df()
    if scores.empty:
        raise RinkhouseError(
            f"Event {event_id} of game {game_id} has not been scored. Run `rinkhouse build`."
        )
    model = load_serving_model(home, scores["model_version"].item())
    shots = marts.sql(select_shots(marts, model.input_columns)).filter(key_filter).df()
    if missing := [name for name in model.input_columns if name not in shots]:
        raise RinkhouseError(
            f"{model.version} reads columns that are not published: {', '.join(missing)}. "
            "Restore them if they were removed, then run `rinkhouse build`."
        )
    terms = model.explain(shots).iloc[0]
    return ShotExplanation(
        shots.iloc[0], scores.iloc[0], model.predict(shots).item(), terms.iloc[0], terms.iloc[1:]
    )


def _describe_missing_shot(marts: duckdb.DuckDBPyConnection, game_id: int, event_id: int) -> str:
    query = f"select event_id, team, period, is_goal from fct_shot where game_id = {game_id:d}"
    if not marts.sql(query).limit(1).fetchall():
        return f"No shots of game {game_id} are published. dim_game lists the games."
    return (
        f"Game {game_id} has no shot with event_id {event_id}. To list its shots:\n"
        f'  rinkhouse sql "{query}"'
    )
