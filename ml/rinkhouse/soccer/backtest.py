"""Evaluating the forecasts of finished tournaments against the actual scorers."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from rinkhouse.stats import metrics

BASELINE_SOURCE = "position_only"
FORECAST_KEY = ["edition", "team_key", "opponent_key", "date", "source", "player_key"]
COMPARISONS = (("timeline", "caps"), ("predicted_xi", "caps"), ("predicted_xi", "timeline"))


def attach_labels(
    player_rows: pd.DataFrame, match_rows: pd.DataFrame, labels: pd.DataFrame
) -> pd.DataFrame:
    """Return the backtest forecasts that have a row in `labels`, with that row's columns.

    `player_rows` and `match_rows` are the tournament-level and match-level forecasts.
    """
    tournament_labels = labels[labels["level"] == "tournament"].drop(columns="opponent_key")
    match_labels = labels.assign(date=labels["last_date"])[labels["level"] == "match"]
    columns = [*FORECAST_KEY, "p_score", "is_stand_in"]
    tournament_forecasts = player_rows.loc[player_rows["purpose"] == "backtest", columns]
    match_forecasts = match_rows.loc[match_rows["purpose"] == "backtest", columns]
    labelled_rows = pd.concat(
        [
            tournament_forecasts.merge(tournament_labels, on="player_key"),
            match_forecasts.merge(match_labels, on=["player_key", "date", "opponent_key"]),
        ]
    )
    return labelled_rows.sort_values(["level", *FORECAST_KEY], ignore_index=True)


def compute_position_baseline(rows: pd.DataFrame) -> pd.DataFrame:
    """Return baseline forecasts for `rows`: each position's scoring rate at earlier tournaments."""
    unique_rows = rows[rows["source"] == "caps"]
    baselines = []
    for (level, cutoff), group_rows in unique_rows.groupby(["level", "cutoff"]):
        earlier_rows = unique_rows[
            (unique_rows["level"] == level) & (unique_rows["last_date"] < cutoff)
        ]
        rates = earlier_rows.groupby("position")["scored"].mean()
        baselines.append(
            group_rows.assign(p_score=group_rows["position"].map(rates), is_stand_in=False)
        )
    return pd.concat(baselines).dropna(subset="p_score").assign(source=BASELINE_SOURCE)


def evaluate_forecasts(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return the backtest's tables by name.

    `rows` has one labelled forecast per row. The scope `all` pools the held-out tournaments, or
    every tournament if none is held out.
    """
    has_held_out = rows.groupby("level")["is_held_out"].transform("any")
    pooled = rows[rows["is_held_out"] | ~has_held_out]
    scopes = pd.concat([pooled.assign(scope="all"), rows])
    return {
        "soccer_backtest": pd.DataFrame(_compute_metrics(scopes)),
        "soccer_calibration": pd.DataFrame(_compute_calibration(pooled)),
        "soccer_source_difference": pd.DataFrame(_compute_source_differences(pooled)),
    }


def _compute_metrics(rows: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for (level, scope, source), group_rows in rows.groupby(["level", "scope", "source"]):
        scored, probability = group_rows["scored"], group_rows["p_score"]
        yield {
            "level": level,
            "scope": scope,
            "source": source,
            "is_held_out": group_rows["is_held_out"].all(),
            "n": len(group_rows),
            "stand_in_rows": group_rows["is_stand_in"].sum(),
            "observed": scored.mean(),
            "predicted": probability.mean(),
            "brier": metrics.compute_brier_score(scored, probability),
            "log_loss": metrics.compute_log_loss(scored, probability),
            "auc": metrics.compute_auc(scored, probability),
            "calibration_error": metrics.compute_calibration_error(scored, probability),
        }


def _compute_calibration(rows: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for (level, source), group_rows in rows[rows["source"] != BASELINE_SOURCE].groupby(
        ["level", "source"]
    ):
        bins = zip(
            *metrics.compute_calibration_bins(group_rows["scored"], group_rows["p_score"]),
            strict=True,
        )
        for bin_number, (predicted, observed, row_count) in enumerate(bins, 1):
            yield {
                "level": level,
                "source": source,
                "bin": bin_number,
                "n": int(row_count),
                "predicted": predicted,
                "observed": observed,
            }


def _compute_source_differences(rows: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Yield paired loss differences. Team-mates are correlated, so squads are bootstrapped."""
    losses = rows.assign(
        brier=(rows["p_score"] - rows["scored"]) ** 2,
        log_loss=metrics.compute_row_log_loss(rows["scored"], rows["p_score"]),
        squad=rows["edition"] + rows["team_key"],
    )
    for level, group_rows in losses.groupby("level"):
        for metric in ("brier", "log_loss"):
            loss_by_source = group_rows.pivot_table(
                metric, ["squad", "player_key", "opponent_key", "date"], "source"
            )
            for source, versus in COMPARISONS:
                difference = loss_by_source[source] - loss_by_source[versus]
                low, high = metrics.compute_bootstrap_mean_interval(
                    difference, loss_by_source.index.codes[0]
                )
                yield {
                    "level": level,
                    "source": source,
                    "versus": versus,
                    "metric": metric,
                    "difference": difference.mean(),
                    "low": low,
                    "high": high,
                }
