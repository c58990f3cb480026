"""Converting goal rates, minutes and team goals into each player's probability of scoring."""

import numpy as np
import pandas as pd
from scipy.special import betaln

from rinkhouse.soccer.tournament_simulation import SimulationResult
from rinkhouse.stats.metrics import FloatArray

TEAM_MATCH_KEY = ["purpose", "source", "team_key", "date", "opponent_key", "stage"]
PLAYER_KEY = ["purpose", "source", "player_key"]

MATCH_MINUTES = 11 * 90
REPLACEMENT_RATE = 0.07
"""The goal rate applied to minutes that no listed player covers, as in a partial squad."""
ROLE_PERSISTENCE = 0.5
"""The correlation between a player's starts in two matches of one tournament."""


def forecast_matches(
    player_matches: pd.DataFrame, penalty_share: float, own_goal_share: float
) -> pd.DataFrame:
    """Return `player_matches` with each row's expected minutes, expected goals and `p_score`.

    `player_matches` has the rows of int_soccer_start_probability_source, the columns of
    `estimate_players` and the expected `team_goals`. `penalty_share` and `own_goal_share` are
    fractions of all goals.
    """
    fitted_start_prob = player_matches["timeline_start_prob"].where(
        player_matches["start_prob_source"] == "timeline", player_matches["caps_start_prob"]
    )
    start_prob = player_matches["given_start_prob"].fillna(fitted_start_prob)
    extra_starter_minutes = player_matches["starter_minutes"] - player_matches["bench_minutes"]
    uninjured_minutes = player_matches["bench_minutes"] + start_prob * extra_starter_minutes
    minutes = uninjured_minutes * player_matches["availability"]

    team_match_index = player_matches.groupby(TEAM_MATCH_KEY).ngroup()
    unassigned_minutes = np.maximum(MATCH_MINUTES - np.bincount(team_match_index, minutes), 1)

    def compute_goal_share(rate: pd.Series) -> pd.Series:
        weights = rate * minutes
        totals = np.bincount(team_match_index, weights) + unassigned_minutes * REPLACEMENT_RATE
        return weights / totals[team_match_index]

    share = (1 - penalty_share - own_goal_share) * compute_goal_share(player_matches["goal_rate"])
    share += penalty_share * compute_goal_share(player_matches["penalty_weight"])
    role_variance = start_prob * (1 - start_prob) * (extra_starter_minutes / uninjured_minutes) ** 2
    goals = share * player_matches["team_goals"]
    # Goals are gamma-Poisson, so p_score is one minus the negative binomial mass at zero.
    relative_variance = _combine_relative_variances(player_matches["rate_variance"], role_variance)
    return player_matches.assign(
        start_prob=start_prob,
        expected_minutes=minutes,
        role_variance=role_variance,
        expected_goals=goals,
        p_score=1 - (1 + goals * relative_variance) ** (-1 / relative_variance),
    )


def forecast_tournament(matches: pd.DataFrame, simulation: SimulationResult) -> pd.DataFrame:
    """Aggregate `matches`, from `forecast_matches`, to one row per purpose, source and player.

    Actual knockout fixtures would leak the group results, so the stage `all_knockouts` and the goal
    distribution of `simulation` are used instead.
    """
    matches = matches[matches["stage"] != "knockout"].sort_values("date", kind="stable")
    is_group = matches["stage"] == "group"
    player_index = matches.groupby(PLAYER_KEY).ngroup().to_numpy()
    expected_matches = matches["team_key"].map(simulation.teams["expected_matches"])
    match_count = np.where(
        is_group, 1, expected_matches - np.bincount(player_index, is_group)[player_index]
    )

    def average_by_player(column: str, weight: FloatArray) -> FloatArray:
        weighted_sums = np.bincount(player_index, matches[column] * weight)
        return weighted_sums / np.bincount(player_index, weight)

    # Report the start probability of the latest confirmed line-up, if there is one.
    is_confirmed = matches["start_prob_source"].str.startswith("confirmed").to_numpy()
    confirmed_last = matches.iloc[np.argsort(is_confirmed, kind="stable")]
    display_rows = confirmed_last.groupby(PLAYER_KEY).last().reset_index()
    team_index = simulation.teams.index.get_indexer(display_rows["team_key"])
    goals = np.bincount(player_index, matches["expected_goals"])
    share = goals / np.bincount(player_index, matches["team_goals"])
    relative_variance = _combine_relative_variances(
        display_rows["rate_variance"],
        ROLE_PERSISTENCE * average_by_player("role_variance", match_count),
    )
    return display_rows.assign(
        availability=average_by_player("availability", match_count),
        expected_minutes=average_by_player("expected_minutes", match_count),
        expected_matches=simulation.teams["expected_matches"].to_numpy()[team_index],
        expected_goals=goals,
        p_score=compute_score_probability(
            share, relative_variance.to_numpy(), simulation.goal_distribution[team_index]
        ),
    )


def compute_score_probability(
    share: FloatArray, relative_variance: FloatArray, goal_distribution: FloatArray
) -> FloatArray:
    """Return each player's probability of scoring at least one of the team's goals.

    The goal share is beta-distributed with mean `share`, and `relative_variance` is its variance
    over its squared mean. `goal_distribution[i, k]` is the probability that the team of player i
    scores k goals.
    """
    clipped_share = np.clip(share, 1e-12, 1 - 1e-12)[:, None]
    concentration = np.clip(
        (1 - clipped_share) / (clipped_share * relative_variance[:, None]) - 1, 1, 1e7
    )
    alpha, beta = clipped_share * concentration, (1 - clipped_share) * concentration
    p_no_goal = np.exp(
        betaln(alpha, beta + np.arange(goal_distribution.shape[1])) - betaln(alpha, beta)
    )
    return np.where(
        share > 0, np.clip(((1 - p_no_goal) * goal_distribution).sum(axis=1), 0, 1), 0.0
    )


def _combine_relative_variances(
    rate_variance: pd.Series, role_variance: pd.Series | FloatArray
) -> pd.Series:
    """Return the relative variance of the product of two independent variables."""
    return (1 + rate_variance) * (1 + role_variance) - 1
