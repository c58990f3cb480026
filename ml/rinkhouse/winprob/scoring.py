"""Scores frames of game states: whole minutes, events and goalie-pull decisions."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.winprob import beta_binomial_model
from rinkhouse.winprob.goalie_pull import evaluate_pull_decisions
from rinkhouse.winprob.markov_chain import MarkovChain

DIGITS = 6
# The state columns that an event can change, each with the column of its value before the event.
BEFORE_COLUMNS = {
    "lead": "lead_before",
    "is_pulled": "is_pulled_before",
    "penalty_shot_xg": "penalty_shot_xg_before",
    "power_play_seconds": "power_play_seconds_before",
    "advantage": "advantage_before",
    "game_calls": "game_calls_before",
    "game_xg": "game_xg_before",
    "game_attempts": "game_attempts_before",
    "home_saving": "home_saving_before",
    "away_saving": "away_saving_before",
}
# For each goalie-change score: the saving column to replace, and the column that replaces it.
GOALIE_CHANGE_COLUMNS = {
    "if_home_swaps": ("home_saving", "home_bench_saving"),
    "if_away_swaps": ("away_saving", "away_bench_saving"),
}


def _to_array_dict(frame: pd.DataFrame) -> dict[str, FloatArray]:
    numeric_columns = frame.select_dtypes(["number", "bool"])
    return {
        name: values.to_numpy(float, na_value=np.nan) for name, values in numeric_columns.items()
    }


def score_minutes(
    chain: MarkovChain, baseline: MarkovChain, minutes: pd.DataFrame, starts: pd.DataFrame
) -> pd.DataFrame:
    """Return the rows of `winprob_minute`.

    Args:
        chain: The default model.
        baseline: The score-clock model.
        minutes: Whole-minute rows of int_winprob_fit_state.
        starts: Rows of int_winprob_fit_goalie_start, for the beta-binomial models.
    """
    states = _to_array_dict(minutes)
    scores = minutes[["game_id", "game_seconds"]].assign(
        probability=chain.predict_with_next_goal(states)[0],
        score_clock_probability=baseline.interpolate_probability(states, states["lead"]),
    )
    if minutes.is_played.any():
        scores = scores.assign(**beta_binomial_model.score_minutes(minutes, starts))
    # Clip before rounding, so that an unfinished game never has probability 0 or 1.
    probability_columns = scores.columns.drop(["game_id", "game_seconds"])
    scores[probability_columns] = (
        scores[probability_columns].clip(10**-DIGITS, 1 - 10**-DIGITS).round(DIGITS)
    )
    return scores


def score_events(chain: MarkovChain, events: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of `winprob_event`, for event rows of int_winprob_fit_state."""
    after = _to_array_dict(events)
    before = after | {name: after[column] for name, column in BEFORE_COLUMNS.items()}
    probability_before, after_home_goal, after_away_goal = chain.predict_with_next_goal(before)
    scores = events[["game_id", "event_id"]].assign(
        probability_before=probability_before,
        probability=chain.predict_with_next_goal(after)[0],
        if_home_scores=after_home_goal,
        if_away_scores=after_away_goal,
        leverage=(after_home_goal - after_away_goal) / _compute_baseline_leverage(chain, after),
    )
    is_decision = events.event_type.isin(["goal", "period-end"]).to_numpy()
    decision_states = {name: values[is_decision] for name, values in after.items()}
    for score_column, (saving_column, bench_column) in GOALIE_CHANGE_COLUMNS.items():
        swapped = decision_states | {saving_column: decision_states[bench_column]}
        scores[score_column] = np.nan
        scores.loc[is_decision, score_column] = chain.predict_with_next_goal(swapped)[0]
    return scores.round(DIGITS)


def _compute_baseline_leverage(chain: MarkovChain, column_names: Iterable[str]) -> float:
    """Return the win probability gap between a home and an away goal at 0:00, for equal teams."""
    _, after_home_goal, after_away_goal = chain.predict_with_next_goal(
        {name: np.zeros(1) for name in column_names}
    )
    return float(after_home_goal[0] - after_away_goal[0])


def score_pulls(chain: MarkovChain, intervals: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of `winprob_pull`, for rows of int_winprob_fit_trailing_interval."""
    decisions = evaluate_pull_decisions(chain, _to_array_dict(intervals))
    return intervals[["game_id", "moment"]].assign(**decisions).round(DIGITS)
