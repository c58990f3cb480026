"""Estimating each player's start probability, minutes and share of the team's goals.

Each fit trains on earlier tournaments, and returns its prior if there are none. The priors are
rounded fits to the World Cups of 1998 to 2006.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import optimize
from scipy.special import expit

from rinkhouse.stats import glm
from rinkhouse.stats.metrics import FloatArray

# Prior coefficients for the log odds of starting a match.
CAPS_PRIOR = {
    "is_goalkeeper": -2.1,
    "is_defender": -0.1,
    "is_midfielder": -0.3,
    "is_forward": -1.1,
    "age_from_peak": -0.25,
    "age_from_peak_squared": -0.2,
    "caps_proxy": 0.2,
    "caps_over_team": 0.3,
    "caps_over_position": 0.2,
    "goalkeeper_caps_over_position": 0.6,
    "career_share_over_position": 1.4,
    "forward_goals_over_position": 0.4,
    "log_position_share": -0.6,
    "has_shirt_number_one": 2.0,
    "has_low_shirt_number": 0.6,
    "goal_recency": 0.6,
}
TIMELINE_PRIOR = {"has_timeline": -0.15, "timeline_over_half": 1.6}
START_PRECISION = 4.0

# Prior mean minutes by position: as a starter, and as a substitute.
MINUTES_PRIOR = {"GK": (90.0, 0.2), "DF": (87.0, 3.0), "MF": (83.0, 8.0), "FW": (80.0, 10.0)}
MINUTES_PRIOR_MATCHES = 200

# Prior coefficients for a player's log share of the team's non-penalty goals while on the pitch.
GOAL_SHARE_PRIOR = {
    "is_goalkeeper": -7.0,
    "is_defender": -3.5,
    "is_midfielder": -2.55,
    "is_forward": -1.05,
    "has_centre_back_number": 0.2,
    "has_holding_number": -0.25,
    "has_attacking_number": 0.3,
    "experience": 0.1,
    "newcomer_score": -0.3,
    "age_from_peak": -0.2,
    "goal_recency": 0.3,
}
GOAL_SHARE_PRECISION = 25.0
# The gamma prior's shape by position, in goals. Forwards vary less than other positions.
PRIOR_GOALS = {"is_goalkeeper": 2.0, "is_defender": 2.0, "is_midfielder": 2.0, "is_forward": 5.0}
PRIOR_PENALTIES = 1.0
"""The pseudo-count of penalties that is divided among a team's players by goal rate."""

SCORING_HISTORY_COLUMNS = [
    "recent_goals",
    "recent_penalties",
    "team_goals_while_playing",
    "xg_share",
    "xg_weight",
]
FEATURES = [*(CAPS_PRIOR | TIMELINE_PRIOR | GOAL_SHARE_PRIOR), *SCORING_HISTORY_COLUMNS]


def estimate_players(squads: pd.DataFrame, training_rows: pd.DataFrame) -> pd.DataFrame:
    """Return start probabilities, minutes and goal rates for each row of `squads`.

    `squads` has the columns in FEATURES. `training_rows` has the same columns and the labels
    `started`, `minutes`, `goals` and `penalty_goals`, per player and earlier match.
    """
    rows_with_lineup = training_rows.dropna(subset="started")
    rows_with_minutes = rows_with_lineup.dropna(subset="minutes")
    return pd.concat(
        [
            squads[["player_key"]],
            _fit_start_probabilities(squads, rows_with_lineup),
            _estimate_minutes(squads, rows_with_minutes),
            _fit_goal_shares(squads, rows_with_minutes.dropna(subset="goals")),
        ],
        axis=1,
    )


def _fit_start_probabilities(squads: pd.DataFrame, training_rows: pd.DataFrame) -> pd.DataFrame:
    def fit_coefficients(prior: dict[str, float], offset: FloatArray | float) -> pd.Series:
        coefficients = glm.fit_glm(
            "logistic",
            training_rows[list(prior)].to_numpy(float),
            training_rows["started"].to_numpy(float),
            # Down-weight the rows, because one player's matches at a tournament are correlated.
            0.25,
            np.array(list(prior.values())),
            np.full(len(prior), START_PRECISION),
            offset,
        )
        return pd.Series(coefficients, list(prior))

    caps_coefficients = fit_coefficients(CAPS_PRIOR, 0.0)
    timeline_coefficients = fit_coefficients(
        TIMELINE_PRIOR, (training_rows[caps_coefficients.index] @ caps_coefficients).to_numpy(float)
    )
    log_odds = squads[caps_coefficients.index] @ caps_coefficients
    for (_, is_goalkeeper), rows in squads.groupby(["team_key", "is_goalkeeper"]).groups.items():
        log_odds[rows] += _solve_lineup_intercept(
            log_odds[rows].to_numpy(), 1 if is_goalkeeper else 10
        )
    return pd.DataFrame(
        {
            "caps_start_prob": expit(log_odds),
            "timeline_start_prob": expit(
                log_odds + squads[timeline_coefficients.index] @ timeline_coefficients
            ),
        }
    )


def _solve_lineup_intercept(log_odds: FloatArray, starter_count: int) -> float:
    """Return the shift of `log_odds` that makes the probabilities sum to `starter_count`.

    The shift is 0 for a partial squad, which has under 1.5 players per starter.
    """
    if len(log_odds) < 1.5 * starter_count:
        return 0.0
    return optimize.brentq(lambda shift: expit(log_odds + shift).sum() - starter_count, -30, 30)


def _estimate_minutes(squads: pd.DataFrame, training_rows: pd.DataFrame) -> pd.DataFrame:
    estimates = pd.DataFrame(MINUTES_PRIOR, index=["starter_minutes", "bench_minutes"]).T
    for column, started in zip(estimates, (True, False), strict=True):
        minutes = training_rows[training_rows["started"] == started].groupby("position")["minutes"]
        observed = minutes.agg(["sum", "size"]).reindex(estimates.index, fill_value=0).astype(float)
        estimates[column] = (observed["sum"] + MINUTES_PRIOR_MATCHES * estimates[column]) / (
            observed["size"] + MINUTES_PRIOR_MATCHES
        )
    return estimates.loc[squads["position"]].set_axis(squads.index)


def _fit_goal_shares(squads: pd.DataFrame, training_rows: pd.DataFrame) -> pd.DataFrame:
    """Fit a multinomial model of each goal's scorer, in which team strength cancels out."""
    training_rows = training_rows[
        training_rows.groupby(["team_key", "date"])["goals"].transform("sum") > 0
    ]
    training_rows = training_rows[(training_rows["minutes"] > 0) | (training_rows["goals"] > 0)]
    team_match_index = training_rows.groupby(["team_key", "date"]).ngroup().to_numpy(int)
    # The offset avoids log(0) for a stoppage-time substitute who scored with 0 minutes.
    minutes = training_rows["minutes"].to_numpy(float) + 0.1
    penalties = training_rows["penalty_goals"].to_numpy(float)
    other_goals = training_rows["goals"].to_numpy(float) - penalties
    prior = np.r_[list(GOAL_SHARE_PRIOR.values()), np.log([*PRIOR_GOALS.values(), PRIOR_PENALTIES])]
    precision = np.where(np.arange(len(prior)) < len(GOAL_SHARE_PRIOR), GOAL_SHARE_PRECISION, 4.0)
    compute_rates = _make_rate_function(training_rows)

    def compute_loss(parameters: FloatArray) -> float:
        total = precision @ (parameters - prior) ** 2 / 2
        for goals, rate in zip(
            (other_goals, penalties), compute_rates(parameters)[:2], strict=True
        ):
            team_totals = np.bincount(team_match_index, rate * minutes)[team_match_index]
            total -= goals @ np.log(rate * minutes / team_totals)
        return total

    # Round for reproducibility: the optimiser's last digits depend on summation order.
    coefficients = optimize.minimize(compute_loss, prior, method="BFGS", jac="3-point").x.round(4)
    goal_rate, penalty_weight, rate_variance = _make_rate_function(squads)(coefficients)
    return pd.DataFrame(
        {"goal_rate": goal_rate, "penalty_weight": penalty_weight, "rate_variance": rate_variance}
    )


def _make_rate_function(
    players: pd.DataFrame,
) -> Callable[[FloatArray], tuple[FloatArray, FloatArray, FloatArray]]:
    """Return a function from parameters to the goal rate, penalty weight and rate variance.

    The goal rate is a gamma-Poisson posterior mean, blended with xG. The variance is relative to
    the squared mean.
    """
    design, position = (
        players[list(names)].to_numpy(float) for names in (GOAL_SHARE_PRIOR, PRIOR_GOALS)
    )
    goals, penalties, team_goals, xg_share, xg_weight = (
        players[SCORING_HISTORY_COLUMNS].to_numpy(float).T
    )

    def compute_rates(parameters: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray]:
        prior_rate = np.exp(design @ parameters[: len(GOAL_SHARE_PRIOR)])
        prior_goals = position @ np.exp(parameters[len(GOAL_SHARE_PRIOR) : -1])
        posterior_rate = (prior_goals + goals) / (prior_goals / prior_rate + team_goals)
        rate = posterior_rate + xg_weight * (xg_share - posterior_rate)
        return rate, penalties + np.exp(parameters[-1]) * rate, 1 / (prior_goals + goals)

    return compute_rates
