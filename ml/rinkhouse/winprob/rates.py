"""Goal and goalie-pull rates by stage, lead and matchup, shrunk toward league priors."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from rinkhouse.stats.metrics import FloatArray

SECONDS_PER_HOUR = 3600
# The leads that have separate rates. Larger leads and deficits are clipped to this range.
LEADS = np.arange(-4, 5)

# Goals per team per hour of five-minute overtime, by skaters per team.
PRIOR_OVERTIME_GOALS_PER_HOUR = {3: 6.5, 4: 3.4}
# For each special situation: the prior goals per hour, and its goals and seconds columns.
SITUATIONS = {
    "extra_attacker": (7.0, "extra_attacker_goals", "pulled_seconds"),
    "empty_net": (19.0, "empty_net_goals", "pulled_seconds"),
    "power_play": (7.0, "power_play_goals", "power_play_seconds"),
    "short_handed": (1.0, "short_handed_goals", "power_play_seconds"),
}

# Each term's prior mean and standard deviation, in log goal rate. A term raises the home team's
# rate and lowers the away team's, except `saving`, which lowers only the shooting team's.
PRIOR_WEIGHTS = {
    "home": (0.035, 0.01),
    "team_xg": (0.12, 0.02),
    "team_goals": (0.03, 0.015),
    "lineup_points": (0.055, 0.015),
    "lineup_attempts": (0.004, 0.001),
    "rest": (0.055, 0.015),
    "game_xg": (0.005, 0.005),
    "game_attempts": (0.001, 0.001),
    "game_calls": (0.013, 0.002),
    "saving": (1.0, 0.2),
}
PREGAME_FEATURES = ["team_xg", "team_goals", "lineup_points", "lineup_attempts", "rest"]
IN_GAME_FEATURES = ["game_xg", "game_attempts", "game_calls"]
# The weight of each prior rate, as a number of observed goals or pulls.
PRIOR_GOAL_COUNT, PRIOR_PULL_COUNT = 100, 5


@dataclass(frozen=True)
class Rates:
    """One season's parameters. Rates are per second, and field names are stored JSON keys."""

    stage_starts: FloatArray
    """The game second at which each stage begins. The last stage is five-minute overtime."""
    scoring: FloatArray
    """An average team's goal rate with both goalies in net, indexed by [stage, lead]."""
    pulling: FloatArray
    """A team's rate of pulling its goalie, indexed by [stage, lead]."""
    situations: dict[str, float]
    """The goal rate in each of SITUATIONS."""
    weights: dict[str, float]
    """The coefficient of each term of PRIOR_WEIGHTS."""

    def to_json(self) -> str:
        return msgspec.json.encode(self, enc_hook=lambda array: array.tolist()).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = msgspec.json.decode(text)
        arrays = {name: np.array(fields[name]) for name in ("stage_starts", "scoring", "pulling")}
        return cls(**fields | arrays)

    def get_stage_index(self, game_seconds: ArrayLike) -> np.ndarray:
        """Return the first index into `scoring` and `pulling` for each of `game_seconds`."""
        return np.searchsorted(self.stage_starts, game_seconds, side="right") - 1

    def compute_log_strengths(
        self, states: Mapping[str, FloatArray]
    ) -> tuple[FloatArray, FloatArray]:
        """Return the home and away log goal rates in `states`, relative to an average team."""
        home_advantage = self.weights["home"] + sum(
            self.weights[name] * states[name] for name in PREGAME_FEATURES + IN_GAME_FEATURES
        )
        saving_weight = self.weights["saving"]
        return (
            home_advantage - saving_weight * states["away_saving"],
            -home_advantage - saving_weight * states["home_saving"],
        )


def get_lead_index(team_lead: ArrayLike) -> np.ndarray:
    """Return the index into LEADS of each `team_lead`, which is negative for a trailing team."""
    return np.clip(team_lead, LEADS[0], LEADS[-1]).astype(int) - LEADS[0]


def build_prior_tables(
    stages: pd.DataFrame, overtime_skaters: int
) -> tuple[FloatArray, FloatArray]:
    """Return the prior goals and pulls per hour by [stage, lead]. See fit_rates for parameters."""
    goal_rates = np.empty((len(stages), len(LEADS)))
    goal_rates[:, LEADS <= -2] = stages[["goals_per_hour_down_2_plus"]]
    goal_rates[:, LEADS == -1] = stages[["goals_per_hour_down_1"]]
    goal_rates[:, LEADS >= 0] = stages[["goals_per_hour_not_trailing"]]
    goal_rates[-1] = PRIOR_OVERTIME_GOALS_PER_HOUR[overtime_skaters]
    pull_rates = np.zeros_like(goal_rates)
    pull_rates[:, LEADS < 0] = stages[
        [
            "pulls_per_hour_down_4_plus",
            "pulls_per_hour_down_3",
            "pulls_per_hour_down_2",
            "pulls_per_hour_down_1",
        ]
    ]
    return goal_rates, pull_rates


def fit_rates(
    exposure: pd.DataFrame, stages: pd.DataFrame, terms: list[str], overtime_skaters: int = 3
) -> Rates:
    """Fit a Poisson regression of goals on `terms`, with a base rate for each stage and lead.

    Args:
        exposure: Rows of int_winprob_fit_exposure. With no rows, the result equals the priors.
        stages: The seed winprob_stage, in game order.
        terms: The keys of PRIOR_WEIGHTS to fit. The other weights are 0.
        overtime_skaters: Selects the overtime prior. Overtime rows must have this format.
    """
    stage_starts = stages.stage_start_seconds.to_numpy()
    prior_goal_rates, prior_pull_rates = build_prior_tables(stages, overtime_skaters)
    columns = {name: values.to_numpy(float) for name, values in exposure.items()}
    side, goals, seconds = columns["side"], columns["goals"], columns["seconds"]
    # A cell is one stage and lead, as an index into the flattened rate table.
    cell_index = np.searchsorted(stage_starts, columns["stage_start_seconds"]) * len(LEADS)
    cell_index += get_lead_index(columns["team_lead"])
    term_values = {name: side * columns[name] for name in PREGAME_FEATURES + IN_GAME_FEATURES}
    term_values |= {"home": side, "saving": -columns["opposing_saving"]}
    prior_mean, prior_sd = np.array([PRIOR_WEIGHTS[name] for name in terms]).T
    # Weights are optimized in units of their prior standard deviation.
    design = np.column_stack([term_values[name] for name in terms]) * prior_sd

    def sum_by_cell(values: FloatArray) -> FloatArray:
        totals = np.bincount(cell_index, values, prior_goal_rates.size)
        return totals.reshape(prior_goal_rates.shape)

    cell_goals = sum_by_cell(goals) + PRIOR_GOAL_COUNT
    prior_seconds = PRIOR_GOAL_COUNT * SECONDS_PER_HOUR / prior_goal_rates

    def estimate_cell_rates(time_at_risk: FloatArray) -> FloatArray:
        return cell_goals / (sum_by_cell(time_at_risk) + prior_seconds)

    def compute_loss_and_gradient(scaled_weights: FloatArray) -> tuple[float, FloatArray]:
        log_strength = design @ scaled_weights
        time_at_risk = seconds * np.exp(log_strength)
        cell_rates = estimate_cell_rates(time_at_risk)
        z_scores = scaled_weights - prior_mean / prior_sd
        loss = z_scores @ z_scores / 2 - goals @ log_strength
        loss -= np.sum(cell_goals * np.log(cell_rates))
        residuals = goals - time_at_risk * cell_rates.ravel()[cell_index]
        return loss, z_scores - residuals @ design

    # Weights are non-negative, so that a goal cannot lower the scoring team's win probability.
    bounds = [(0, None)] * len(terms)
    scaled_weights = minimize(
        compute_loss_and_gradient, prior_mean / prior_sd, jac=True, bounds=bounds, tol=1e-12
    ).x
    cell_pulls = np.maximum(sum_by_cell(columns["pulls"]), 0) + PRIOR_PULL_COUNT
    expected_pulls = sum_by_cell(seconds) * prior_pull_rates + PRIOR_PULL_COUNT * SECONDS_PER_HOUR
    fitted_weights = dict(zip(terms, scaled_weights * prior_sd, strict=True))
    return Rates(
        stage_starts=stage_starts,
        scoring=estimate_cell_rates(seconds * np.exp(design @ scaled_weights)),
        pulling=cell_pulls * prior_pull_rates / expected_pulls,
        situations={
            name: (columns[goals_column].sum() + PRIOR_GOAL_COUNT)
            / (columns[seconds_column].sum() + PRIOR_GOAL_COUNT * SECONDS_PER_HOUR / prior_rate)
            for name, (prior_rate, goals_column, seconds_column) in SITUATIONS.items()
        },
        weights=dict.fromkeys(PRIOR_WEIGHTS, 0.0) | fitted_weights,
    )
