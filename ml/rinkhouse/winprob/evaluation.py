"""Each win probability model's metrics by period, from the published whole-minute rows."""

import pandas as pd
from duckdb import DuckDBPyConnection

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.stats import metrics
from rinkhouse.winprob import COLUMN_BY_MODEL

PERIOD_LABELS = ("pre-game", "minutes 1-19", "minutes 20-39", "minutes 40-59")
BASELINE_MODEL = "score-clock"


def read_minutes(marts: DuckDBPyConnection, seasons: list[int], game_type: str) -> pd.DataFrame:
    """Return the rows of fct_win_probability with `home_won`, for one `game_type`.

    An empty `seasons` selects the latest season in `marts`.
    """
    minutes = marts.execute(
        "select minutes.*, home_won from fct_win_probability as minutes "
        "join dim_game using (game_id) where minutes.game_type = ? and home_won is not null "
        "order by game_id, game_seconds",
        [game_type],
    ).df()
    available_seasons = sorted(set(minutes.season))
    if not available_seasons:
        raise RinkhouseError(
            f"There are no {game_type} games to evaluate. Run `rinkhouse fetch`, "
            "then `rinkhouse build`."
        )
    if missing_seasons := sorted(set(seasons) - set(available_seasons)):
        choices = ", ".join(map(str, available_seasons))
        raise RinkhouseError(
            f"Season {missing_seasons[0]} has no {game_type} games. Choices: {choices}."
        )
    return minutes[minutes.season.isin(seasons or available_seasons[-1:])]


def describe_sample(minutes: pd.DataFrame) -> str:
    """Return the game count, game type and seasons of `minutes` as a caption."""
    seasons = ", ".join(map(str, minutes.season.unique()))
    return f"{minutes.game_id.nunique():,} {minutes.game_type.iloc[0]} games of {seasons}"


def group_by_period(minutes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Split `minutes` by the labels in PERIOD_LABELS."""
    period = (minutes.game_seconds // 1200 + 1).where(minutes.game_seconds > 0, 0)
    return {PERIOD_LABELS[number]: rows for number, rows in minutes.groupby(period)}


def compute_metrics(minutes: pd.DataFrame) -> pd.DataFrame:
    """Return the metrics of `minutes` by period and model.

    `lift` is the reduction in log loss from BASELINE_MODEL, with a 95% interval over games.
    """
    records = []
    for period, rows in group_by_period(minutes).items():
        home_won = rows.home_won
        baseline_loss = metrics.compute_row_log_loss(
            home_won, rows[COLUMN_BY_MODEL[BASELINE_MODEL]]
        )
        for model, column in COLUMN_BY_MODEL.items():
            lift = baseline_loss - metrics.compute_row_log_loss(home_won, rows[column])
            low, high = metrics.compute_bootstrap_mean_interval(lift, rows.game_id)
            records.append(
                {
                    "period": period,
                    "model": model,
                    "log_loss": metrics.compute_log_loss(home_won, rows[column]),
                    "auc": metrics.compute_auc(home_won, rows[column]),
                    "brier": metrics.compute_brier_score(home_won, rows[column]),
                    "lift": lift.mean(),
                    "lift_low": low,
                    "lift_high": high,
                }
            )
    return pd.DataFrame(records)
