"""Terminal output of `rinkhouse explain`."""

import numpy as np
import pandas as pd
from scipy.special import logit

from rinkhouse.core.console import escape_control_characters, print_table
from rinkhouse.xg.shot_explanation import ShotExplanation


def print_explanation(explanation: ShotExplanation) -> None:
    """Print the terms that add up to the shot's published log odds, largest first."""
    shot, score = explanation.shot, explanation.score
    for line in (
        f"Game {shot['game_id']}, event {shot['event_id']}: {shot['team']}, "
        f"period {shot['period']}, {'goal' if shot['is_goal'] else 'no goal'}",
        f"xG {score['xg']:.4f}, from {score['model_version']} ({score['scoring_method']})",
        *_list_notes(explanation),
    ):
        print(escape_control_characters(line))
    rows = [["baseline", "", explanation.baseline]]
    if shot["is_located"] and not shot["is_penalty_shot"]:
        contributions = explanation.contributions.sort_values(key=abs, ascending=False)
        rows += [[name, _format_value(shot[name]), value] for name, value in contributions.items()]
    if explanation.is_stale:
        rows.append(["changed features", "", logit(score["xg"]) - logit(explanation.current_xg)])
    print()
    print_table(["feature", "value", "log_odds"], [*rows, ["total", "", logit(score["xg"])]])


def _list_notes(explanation: ShotExplanation) -> list[str]:
    notes = []
    if explanation.shot["is_penalty_shot"]:
        notes.append("A penalty shot gets the goal rate of penalty shots. No feature contributes.")
    elif not explanation.shot["is_located"]:
        notes.append(
            "A shot without coordinates gets the league's goal rate. No feature contributes."
        )
    if explanation.is_stale:
        notes += [
            "Its features have changed since it was scored. The contributions are for the current "
            f"values, which give xG {explanation.current_xg:.4f}.",
            "The row `changed features` is the difference. To rescore, run "
            "`rinkhouse promote --rescore`.",
        ]
    return notes


def _format_value(value: object) -> str:
    if pd.isna(value):
        return "null"
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return f"{value:.5g}" if isinstance(value, float | np.floating) else str(value)
