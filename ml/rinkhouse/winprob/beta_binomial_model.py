"""The `paper` models: negative-binomial shot counts, with a Beta prior on each save rate."""

from collections import defaultdict

import numpy as np
import pandas as pd

from rinkhouse.stats.beta_binomial import fit_save_priors
from rinkhouse.stats.metrics import FloatArray
from rinkhouse.winprob.markov_chain import REGULATION_SECONDS

LOOKBACK_DAYS = 365
# A prior needs MIN_STARTS starts. The LEAGUE_ values apply when the whole league has fewer.
MIN_STARTS = 10
LEAGUE_SHOTS, LEAGUE_SHOT_DISPERSION = 30.0, 0.02
LEAGUE_SAVE_RATE, LEAGUE_SAVE_OVERDISPERSION = 0.905, 0.002
MAX_GOALS = 20
PRIOR_COLUMNS_BY_OUTPUT = {
    "paper_probability": ("team_mean", "team_overdispersion"),
    "paper_replacement_probability": ("replacement_mean", "replacement_overdispersion"),
}

Columns = dict[str, np.ndarray]


def score_minutes(minutes: pd.DataFrame, starts: pd.DataFrame) -> dict[str, FloatArray]:
    """Return `paper_probability` and `paper_replacement_probability` for each row of `minutes`.

    A goalie with fewer than MIN_STARTS starts gets the team's prior in the first, and the
    replacement-level prior in the second.

    Args:
        minutes: Whole-minute rows of int_winprob_fit_state.
        starts: Rows of int_winprob_fit_goalie_start. Only dates before a game affect that game.
    """
    key_columns = ["game_date", "team", "goalie_id"]
    home_goalies = minutes[["game_date", "home_team", "home_goalie_id"]].set_axis(
        key_columns, axis=1
    )
    away_goalies = minutes[["game_date", "away_team", "away_goalie_id"]].set_axis(
        key_columns, axis=1
    )
    goalies = pd.concat([home_goalies.assign(is_home=True), away_goalies.assign(is_home=False)])
    goalies = goalies.fillna({"goalie_id": 0})
    prior_indices = goalies.groupby(list(goalies), sort=False).ngroup().to_numpy().reshape(2, -1)
    priors = _fit_daily_priors(goalies.drop_duplicates(), starts)
    home, away = ({name: values[rows] for name, values in priors.items()} for rows in prior_indices)
    fraction_left = 1 - minutes.game_seconds.to_numpy() / REGULATION_SECONDS
    probabilities = {}
    for output_column, (mean_column, overdispersion_column) in PRIOR_COLUMNS_BY_OUTPUT.items():
        home_pmf, away_pmf = (
            _compute_remaining_goal_pmf(
                attack["shots"] * fraction_left,
                attack["shot_dispersion"],
                defence[mean_column],
                defence[overdispersion_column],
                shots_faced.to_numpy(),
                goals_against.to_numpy(),
            )
            for attack, defence, shots_faced, goals_against in (
                (home, away, minutes.away_goalie_shots, minutes.away_goalie_goals),
                (away, home, minutes.home_goalie_shots, minutes.home_goalie_goals),
            )
        )
        probabilities[output_column] = compute_win_probability(
            minutes.lead.to_numpy(), home_pmf, away_pmf
        )
    return probabilities


def _fit_daily_priors(goalies: pd.DataFrame, starts: pd.DataFrame) -> Columns:
    """Return the priors of each row of `goalies`, fitted on the `starts` before its game_date."""
    teams = pd.Index(pd.concat([goalies.team, starts.team]).unique())
    # The loop runs once per date, where arrays are faster to filter than frames.
    goalie_columns, start_columns = (
        {name: frame[name].to_numpy(int) for name in frame.columns.drop(["team", "game_date"])}
        | {"team": teams.get_indexer(frame.team), "day": frame.game_date.to_numpy("datetime64[D]")}
        for frame in (goalies, starts)
    )
    priors: Columns = defaultdict(lambda: np.empty(len(goalies)))
    for day in np.unique(goalie_columns["day"]):
        is_today = goalie_columns["day"] == day
        first_day = day - np.timedelta64(LOOKBACK_DAYS, "D")
        is_past = (first_day <= start_columns["day"]) & (start_columns["day"] < day)
        today = {name: values[is_today] for name, values in goalie_columns.items()}
        past = {name: values[is_past] for name, values in start_columns.items()}
        for name, values in (_fit_save_rates(today, past) | _fit_shot_rates(today, past)).items():
            priors[name][is_today] = values
    return priors


def _fit_save_rates(today: Columns, past: Columns) -> Columns:
    """Return the save-rate priors of the goalies in `today`, from the starts in `past`."""
    is_same_goalie, is_same_team = (
        today[key][:, None] == past[key] for key in ("goalie_id", "team")
    )
    # Replacement level pools the starts made by goalies with fewer than MIN_STARTS prior starts.
    is_replacement = past["starts_in_past_year"] < MIN_STARTS
    has_enough_starts = is_same_goalie.sum(axis=1) >= MIN_STARTS
    all_starts = np.ones_like(is_replacement)
    # The pools are each goalie's starts (or the team's), replacement starts, and all starts.
    pools = np.vstack(
        [
            np.where(has_enough_starts[:, None], is_same_goalie, is_same_team),
            is_replacement,
            all_starts,
        ]
    )
    fitted = np.array(fit_save_priors(pools, past["shots_faced"], past["goals_against"]))
    is_large_pool = pools.sum(axis=1) >= MIN_STARTS
    league = (
        fitted[:, -1:] if is_large_pool[-1] else [[LEAGUE_SAVE_RATE], [LEAGUE_SAVE_OVERDISPERSION]]
    )
    fitted = np.where(is_large_pool, fitted, league)
    by_team = fitted[:, :-2]
    by_replacement = np.where(has_enough_starts, by_team, fitted[:, -2:-1])
    return {
        "team_mean": by_team[0],
        "team_overdispersion": by_team[1],
        "replacement_mean": by_replacement[0],
        "replacement_overdispersion": by_replacement[1],
    }


def _fit_shot_rates(today: Columns, past: Columns) -> Columns:
    """Return the shots per game and their dispersion for `today`, from the starts in `past`."""
    shots, is_home, team = past["shots_on_goal"], past["is_home"], past["team"]
    if len(shots) < MIN_STARTS or not np.bincount(is_home, shots, 2).all():
        return {
            "shots": np.array(LEAGUE_SHOTS),
            "shot_dispersion": np.array(LEAGUE_SHOT_DISPERSION),
        }
    # Expected shots are a team mean times a home or away factor, fitted by alternating updates.
    venue_factor = np.ones(2)
    for _ in range(4):
        team_mean = np.bincount(team, shots)[team] / np.bincount(team, venue_factor[is_home])[team]
        venue_factor = np.bincount(is_home, shots) / np.bincount(is_home, team_mean)
    expected = team_mean * venue_factor[is_home]
    dispersion = np.sum((shots - expected) ** 2 - expected) / np.sum(expected**2)
    is_team = today["team"][:, None] == team
    today_mean = np.where(
        is_team.sum(axis=1) >= MIN_STARTS, team_mean[is_team.argmax(axis=1)], team_mean.mean()
    )
    return {
        "shots": today_mean * venue_factor[today["is_home"]],
        "shot_dispersion": np.maximum(dispersion, 0),
    }


def _compute_remaining_goal_pmf(
    shots: FloatArray,
    dispersion: FloatArray,
    mean: FloatArray,
    overdispersion: FloatArray,
    shots_faced: FloatArray,
    goals_against: FloatArray,
) -> FloatArray:
    """Return P(0..MAX_GOALS more goals) per row, as a moment-matched negative binomial.

    Args:
        shots: Expected remaining shots on goal.
        dispersion: The negative-binomial dispersion of `shots`.
        mean: The opposing goalie's prior mean save rate.
        overdispersion: That prior's 1 / (alpha + beta).
        shots_faced: Shots that the goalie has faced in this game.
        goals_against: Goals that the goalie has allowed in this game.
    """
    goal_rate = (1 - mean + overdispersion * goals_against) / (1 + overdispersion * shots_faced)
    relative_variance = (
        (1 - goal_rate) / goal_rate * overdispersion / (1 + overdispersion * (shots_faced + 1))
    )
    expected = (shots * goal_rate)[:, None]
    goal_dispersion = np.maximum((1 + dispersion) * (1 + relative_variance) - 1, 1e-9)[:, None]
    goal_counts = np.arange(MAX_GOALS)
    ratios = (
        expected
        * (1 + goal_dispersion * goal_counts)
        / ((goal_counts + 1) * (1 + goal_dispersion * expected))
    )
    weights = np.cumprod(np.hstack([np.ones_like(expected), ratios]), axis=1)
    return weights / weights.sum(axis=1, keepdims=True)


def compute_win_probability(
    lead: FloatArray, home_pmf: FloatArray, away_pmf: FloatArray
) -> FloatArray:
    """Return the home win probability, counting a tie after regulation as 0.5.

    Args:
        lead: The home team's current lead in each row.
        home_pmf: The probability of each number of further home goals, indexed by [row, goals].
        away_pmf: The same for the away team.
    """
    goal_counts = np.arange(home_pmf.shape[1])
    # Column m is the probability that a home margin of m survives the away team's further goals.
    win_by_margin = np.hstack([np.cumsum(away_pmf, axis=1) - away_pmf / 2, np.ones((len(lead), 1))])
    margins = lead.astype(int)[:, None] + goal_counts
    win_by_goals = np.take_along_axis(win_by_margin, np.clip(margins, 0, len(goal_counts)), axis=1)
    return np.sum(home_pmf * win_by_goals * (margins >= 0), axis=1)
