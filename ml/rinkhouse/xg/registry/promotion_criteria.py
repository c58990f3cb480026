"""The accuracy and calibration criteria for promotion. No option or recipe field changes them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rinkhouse.xg.evaluation import compute_log_loss_reduction
from rinkhouse.xg.registry.stale_scores import XG_TOLERANCE

MIN_LOG_LOSS_REDUCTION = 5e-4
MIN_EVALUATION_SHOTS = 30_000
MAX_TOTAL_ERROR = 0.03
MAX_CALIBRATION_ERROR = 0.005
ALL_SEASONS = "all seasons"


def select_evaluation_shots(shots: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    """Return the label and rows of the latest season with MIN_EVALUATION_SHOTS, or of all."""
    shot_counts = shots["season"].value_counts()
    season = max(shot_counts.index[shot_counts >= MIN_EVALUATION_SHOTS], default=None)
    if season is None:
        return ALL_SEASONS, shots
    return str(season), shots[shots["season"] == season]


def measure_lift(shots: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Compare `xg` with `reference_xg` in `shots`. Return the evaluated rows and the metrics.

    A season in which the two are identical counts as tied, and is excluded from the comparison.
    """
    is_different = (shots["xg"] - shots["reference_xg"]).abs() > XG_TOLERANCE
    untied = shots[is_different.groupby(shots["season"]).transform("any")]
    lifts = [compute_log_loss_reduction(rows)["lift"] for _, rows in untied.groupby("season")]
    label, evaluated = select_evaluation_shots(untied if len(untied) else shots)
    return evaluated, compute_log_loss_reduction(evaluated) | {
        "judged_on": label,
        "shots": len(evaluated),
        "seasons_won": sum(lift > 0 for lift in lifts),
        "seasons": len(lifts),
        "seasons_tied": shots["season"].nunique() - len(lifts),
    }


def list_unmet_lift_criteria(metrics: Mapping[str, Any]) -> list[str]:
    """Return a message for each accuracy criterion that `metrics`, from `measure_lift`, fails."""
    if not metrics["seasons"]:
        return ["its scores are identical to the serving model's in every season"]
    lift, label, unmet = metrics["lift"], metrics["judged_on"], []
    if lift < MIN_LOG_LOSS_REDUCTION:
        unmet.append(
            f"its lift on {label} is {lift:.5f}, and the minimum is {MIN_LOG_LOSS_REDUCTION}"
        )
    elif label == ALL_SEASONS and metrics["lift_low"] <= 0:
        unmet.append(f"the 95% interval of its lift on {metrics['shots']:,} shots includes zero")
    if 2 * metrics["seasons_won"] <= metrics["seasons"]:
        unmet.append(
            f"it wins {metrics['seasons_won']} of {metrics['seasons']} seasons, and needs most"
        )
    return unmet


def list_unmet_calibration_criteria(metrics: Mapping[str, Any], expected_goals: float) -> list[str]:
    """Return a message for each calibration criterion that `metrics` fails.

    Both limits are widened by the sampling error of a goal count with mean `expected_goals`.
    """
    goal_count_sd = np.sqrt(expected_goals)
    total_limit = MAX_TOTAL_ERROR + 2 / goal_count_sd
    ece_limit = MAX_CALIBRATION_ERROR + 3 * goal_count_sd / metrics["shots"]
    unmet = []
    if abs(metrics["goals_per_xg"] - 1) > total_limit:
        unmet.append(
            f"goals are {metrics['goals_per_xg']:.3f} of its xG, more than {total_limit:.1%} off"
        )
    if metrics["ece"] > ece_limit:
        unmet.append(f"its calibration error is {metrics['ece']:.4f}, above {ece_limit:.4f}")
    return unmet
