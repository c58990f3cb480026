"""Metrics of scored shots by season and strength, with intervals from a bootstrap of games."""

from collections.abc import Iterator

import duckdb
import numpy as np
import pandas as pd

from rinkhouse.stats import metrics
from rinkhouse.stats.metrics import FloatArray

METRICS = ("log_loss", "auc", "danger_auc", "brier", "ece", "goals_per_xg")
STRENGTHS = ("ev", "pp", "sh", "en")
RANK_BIN_COUNT = 200


def load_evaluation_shots(
    connection: duckdb.DuckDBPyConnection, scores: pd.DataFrame
) -> pd.DataFrame:
    """Join `scores` to the shots on which every recipe is evaluated: unblocked and non-penalty."""
    keys = scores[["game_id", "event_id", "xg", "scoring_method"]]
    shots = connection.sql(f"""
        select game_id, event_id, shots.season, strength, is_goal, is_on_target
        from main.fct_shot as shots
        where not is_blocked and not is_penalty_shot and game_id >= {keys["game_id"].min()}
        order by game_id, event_id
    """)
    return shots.df().merge(keys)


def compute_metrics(shots: pd.DataFrame) -> dict[str, float]:
    """Return METRICS for `shots`. `danger_auc` is the AUC among on-target shots."""
    goal, xg = shots["is_goal"].to_numpy(), shots["xg"].to_numpy()
    is_on_target = shots["is_on_target"].to_numpy()
    return {
        "log_loss": metrics.compute_log_loss(goal, xg),
        "auc": metrics.compute_auc(goal, xg),
        "danger_auc": metrics.compute_auc(goal[is_on_target], xg[is_on_target]),
        "brier": metrics.compute_brier_score(goal, xg),
        "ece": metrics.compute_calibration_error(goal, xg),
        "goals_per_xg": float(goal.sum() / xg.sum()),
    }


def compute_bootstrap_intervals(shots: pd.DataFrame) -> dict[str, float]:
    """Return `<metric>_low` and `<metric>_high` for each of METRICS on `shots`.

    Rows are aggregated by game and xG rank bin, so that a resample is one matrix product.
    """
    goal, xg = shots["is_goal"].to_numpy(float), shots["xg"].to_numpy()
    game_index, game_ids = pd.factorize(shots["game_id"])
    cell_index = game_index * RANK_BIN_COUNT + np.argsort(
        np.argsort(xg, kind="stable")
    ) * RANK_BIN_COUNT // len(xg)
    is_saved = shots["is_on_target"].to_numpy() * (1 - goal)
    sums = np.stack(
        [
            np.bincount(cell_index, values, len(game_ids) * RANK_BIN_COUNT).reshape(
                len(game_ids), -1
            )
            for values in (
                goal,
                1 - goal,
                is_saved,
                xg,
                metrics.compute_row_log_loss(goal, xg),
                (xg - goal) ** 2,
            )
        ]
    )

    def compute_resampled_metrics(draw_counts: FloatArray) -> list[float]:
        goals, non_goals, saves, expected_goals, loss, squared_error = draw_counts @ sums
        shot_count = goals.sum() + non_goals.sum()
        return [
            loss.sum() / shot_count,
            metrics.compute_auc_from_counts(goals, non_goals),
            metrics.compute_auc_from_counts(goals, saves),
            squared_error.sum() / shot_count,
            np.abs((goals - expected_goals).reshape(10, -1).sum(axis=1)).sum() / shot_count,
            goals.sum() / expected_goals.sum(),
        ]

    low, high = metrics.compute_bootstrap_interval(compute_resampled_metrics, game_ids)
    return {
        f"{name}_{bound}": float(value)
        for name, *bounds in zip(METRICS, low, high, strict=True)
        for bound, value in zip(("low", "high"), bounds, strict=True)
    }


def _iter_segments(shots: pd.DataFrame) -> Iterator[tuple[int, str, pd.DataFrame]]:
    for season, rows in shots.groupby("season"):
        yield season, "all", rows
        for strength in STRENGTHS:
            if len(strength_rows := rows[rows["strength"] == strength]):
                yield season, strength, strength_rows


def compute_log_loss_reduction(
    shots: pd.DataFrame, reference: str = "reference_xg"
) -> dict[str, float]:
    """Return `lift`, the log loss of column `reference` minus that of `xg`, with its interval."""
    goal = shots["is_goal"]
    loss_reduction = metrics.compute_row_log_loss(
        goal, shots[reference]
    ) - metrics.compute_row_log_loss(goal, shots["xg"])
    low, high = metrics.compute_bootstrap_mean_interval(loss_reduction, shots["game_id"])
    return {"lift": float(loss_reduction.mean()), "lift_low": low, "lift_high": high}


def build_metrics_table(shots: pd.DataFrame) -> pd.DataFrame:
    """Return a row per season and strength, with `lift` if `shots` has `reference_xg`."""
    return pd.DataFrame(
        {"season": season, "strength": strength, "shots": len(rows)}
        | compute_metrics(rows)
        | compute_bootstrap_intervals(rows)
        | (compute_log_loss_reduction(rows) if "reference_xg" in rows else {})
        for season, strength, rows in _iter_segments(shots)
    )
