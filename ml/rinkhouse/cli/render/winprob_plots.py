"""ROC curves and binned calibration plots, with one panel for each period."""

from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from rinkhouse.stats import metrics
from rinkhouse.winprob import COLUMN_BY_MODEL
from rinkhouse.winprob.evaluation import describe_sample, group_by_period

# `paper-replacement` is omitted because its curves overlap those of `paper`.
LINE_STYLE_BY_MODEL: dict[str, dict[str, Any]] = {
    "score-clock": {"color": "#777777", "linestyle": ":"},
    "paper": {"color": "#d55e00", "linestyle": "--"},
    "default": {"color": "#0072b2", "linestyle": "-"},
}


def _plot_roc(panel: Axes, model: str, home_won: pd.Series, probability: pd.Series) -> None:
    panel.set(xlabel="false positive rate", ylabel="true positive rate")
    if home_won.nunique() == 2:
        false_positive_rate, true_positive_rate, _ = roc_curve(home_won, probability)
        panel.plot(
            false_positive_rate,
            true_positive_rate,
            label=f"{model}: AUC {metrics.compute_auc(home_won, probability):.3f}",
            **LINE_STYLE_BY_MODEL[model],
        )


def _plot_calibration(panel: Axes, model: str, home_won: pd.Series, probability: pd.Series) -> None:
    panel.set(xlabel="predicted probability of a home win", ylabel="share of home wins")
    # Bin by average rank, so that tied probabilities share a bin regardless of row order.
    bins = pd.DataFrame({"probability": probability, "home_won": home_won.astype(float)})
    bins = bins.groupby(probability.rank(pct=True).mul(10).clip(upper=9.5).astype(int)).mean()
    label = f"{model}: log loss {metrics.compute_log_loss(home_won, probability):.3f}"
    panel.plot(
        bins.probability,
        bins.home_won,
        marker="o",
        markersize=4,
        label=label,
        **LINE_STYLE_BY_MODEL[model],
    )


PLOTS = {
    "roc": ("ROC curves", _plot_roc),
    "calibration": ("Calibration by decile", _plot_calibration),
}


def write_plots(minutes: pd.DataFrame, output_directory: Path) -> list[Path]:
    """Plot the `minutes` of evaluation.read_minutes into `output_directory`; return the paths."""
    output_directory.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, (title, plot_panel) in PLOTS.items():
        figure = Figure(figsize=(14, 4.1), layout="constrained")
        figure.suptitle(f"{title}: {describe_sample(minutes)}")
        for panel, (period, rows) in zip(
            figure.subplots(1, 4), group_by_period(minutes).items(), strict=True
        ):
            panel.plot([0, 1], [0, 1], color="#dddddd", linewidth=1)
            panel.set(title=period, xlim=(0, 1), ylim=(0, 1), aspect="equal")
            for model in LINE_STYLE_BY_MODEL:
                plot_panel(panel, model, rows.home_won, rows[COLUMN_BY_MODEL[model]])
            if panel.get_legend_handles_labels()[0]:
                panel.legend(loc="lower right", fontsize=8, frameon=False)
        paths.append(output_directory / f"winprob-{name}.png")
        figure.savefig(paths[-1], dpi=100)
    return paths
