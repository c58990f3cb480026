"""Terminal output of the xG commands."""

import pandas as pd

from rinkhouse.core.console import print_table
from rinkhouse.xg import evaluation
from rinkhouse.xg.registry.promotion import PromotionDecision

METRICS_WITH_INTERVAL = ("log_loss", "auc", "lift")
INTERVAL_COLUMNS = {
    f"{metric}_{bound}" for metric in (*evaluation.METRICS, "lift") for bound in ("low", "high")
}
SHIFT_ROW_COUNT = 5


def print_season_metrics(shots: pd.DataFrame) -> None:
    """Print one row of metrics for each season of the scored `shots`."""
    print_table(
        ["season", "shots", *evaluation.METRICS],
        (
            [season, len(rows), *evaluation.compute_metrics(rows).values()]
            for season, rows in shots.groupby("season")
        ),
    )


def print_metrics_table(table: pd.DataFrame) -> None:
    """Print a table from `build_metrics_table`, with half-widths in place of interval bounds."""
    columns = {}
    for name, column in table.items():
        if name not in INTERVAL_COLUMNS:
            columns[name] = column
        if name in METRICS_WITH_INTERVAL:
            columns[f"{name} ±"] = (table[f"{name}_high"] - table[f"{name}_low"]) / 2
    print_table(list(columns), zip(*columns.values(), strict=True))


def print_decision(decision: PromotionDecision) -> None:
    """Print the metrics of `decision`, and the team-seasons whose xGF% changes most."""
    print_table(["figure", "value"], decision.metrics.items(), digits=5)
    if len(shifts := decision.xgf_shifts.head(SHIFT_ROW_COUNT)):
        print("\nThe largest changes in 5v5 xGF%:")
        print_table(shifts.columns, shifts.to_numpy(), digits=2)


def format_rejection(recipe_name: str, decision: PromotionDecision) -> str:
    """Return the error message for a recipe that `decision` does not approve."""
    reasons = "".join(f"\n  - {reason}" for reason in decision.reasons)
    advice = 'To promote it anyway, add --overrule "REASON".'
    if decision.blocking_failures:
        advice = "--overrule does not apply to these failures."
    return f"{recipe_name} is not promoted:{reasons}\n{advice}"
