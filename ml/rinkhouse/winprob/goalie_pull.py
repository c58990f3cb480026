"""The optimal time for a trailing team to pull its goalie, at even strength."""

import numpy as np

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.winprob.markov_chain import REGULATION_SECONDS, STEP_SECONDS, MarkovChain, States

PULL_TIMES = np.arange(REGULATION_SECONDS - 600, REGULATION_SECONDS + 1, STEP_SECONDS)


def compute_probability_by_pull_time(chain: MarkovChain, states: States) -> FloatArray:
    """Return the trailing team's win probability, indexed by [state, pull time in PULL_TIMES].

    The goalie stays pulled until the next goal, after which the pull rates of `chain` apply.
    Pull times earlier than the game_seconds of a row of `states` give NaN.
    """
    current = {name: values[:, None] for name, values in states.items()}
    lead, is_future = current["lead"], current["game_seconds"] <= PULL_TIMES
    at_pull_time = current | {"game_seconds": PULL_TIMES}
    home_log_strength, away_log_strength = chain.rates.compute_log_strengths(current)
    home_goal = (
        is_future * STEP_SECONDS * chain.get_base_rate(PULL_TIMES, lead) * np.exp(home_log_strength)
    )
    away_goal = (
        is_future
        * STEP_SECONDS
        * chain.get_base_rate(PULL_TIMES, -lead)
        * np.exp(away_log_strength)
    )
    next_step = current | {"game_seconds": PULL_TIMES + STEP_SECONDS}
    win_after_goal = home_goal * chain.interpolate_probability(next_step, lead + 1)
    win_after_goal += away_goal * chain.interpolate_probability(next_step, lead - 1)
    no_goal = 1 - home_goal - away_goal
    survival = np.cumprod(no_goal, axis=1) / no_goal
    win_before_pull = np.cumsum(survival * win_after_goal, axis=1) - survival * win_after_goal
    home_probability = win_before_pull + survival * chain.interpolate_probability(
        at_pull_time, lead, is_pulled=True
    )
    return np.where(is_future, np.where(lead < 0, home_probability, 1 - home_probability), np.nan)


def evaluate_pull_decisions(chain: MarkovChain, intervals: States) -> dict[str, FloatArray]:
    """Return the best pull time, its win probability and that of the coach's pull time.

    `intervals` holds the numeric columns of int_winprob_fit_trailing_interval.
    """
    probabilities = compute_probability_by_pull_time(chain, intervals)
    best_index = np.nanargmax(probabilities, axis=1)
    # An interval with no pull is censored: assume the later of its end and the best time.
    censored_seconds = np.maximum(intervals["end_seconds"], PULL_TIMES[best_index])
    coach_index = np.searchsorted(
        PULL_TIMES,
        np.where(np.isnan(intervals["pull_seconds"]), censored_seconds, intervals["pull_seconds"]),
    )
    rows = np.arange(len(best_index))
    return {
        "best_seconds": PULL_TIMES[best_index],
        "best_probability": probabilities[rows, best_index],
        "coach_probability": probabilities[rows, coach_index],
    }
