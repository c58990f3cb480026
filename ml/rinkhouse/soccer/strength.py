"""A Poisson regression for the goals that one team scores against another."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from rinkhouse.stats import glm
from rinkhouse.stats.metrics import FloatArray

# Prior mean and precision of each match-context coefficient, in log goals.
CONTEXT_PRIOR = {
    "is_home": (0.2, 10.0),
    "is_away": (-0.2, 10.0),
    "is_friendly": (0.0, 10.0),
    "is_same_tournament": (0.0, 30.0),
}
PRIOR_MEAN_GOALS = 1.2
# Quality raises a team's goals and lowers its opponent's. Tempo raises both, and varies little.
QUALITY_PRECISION, TEMPO_PRECISION = 0.5, 100.0
SQUAD_CAPS_PRECISION = 400.0
MAX_GOALS = 8
PRIOR_GOAL_TYPE_SHARES = {"penalty_goals": 0.08, "own_goals": 0.03}


@dataclass(frozen=True)
class TeamStrengthModel:
    attack: pd.Series
    """By team: the term added to its own log goals."""
    concession: pd.Series
    """By team: the term added to its opponent's log goals."""
    intercept: float
    """Log goals between average teams on neutral ground at this tournament."""
    home_effect: float
    away_effect: float

    def predict_goals(self, matches: pd.DataFrame) -> FloatArray:
        """Return expected goals in 90 minutes for each `team_key, opponent_key, venue` row."""
        return np.exp(
            self.intercept
            + self.attack.reindex(matches["team_key"], fill_value=0.0).to_numpy()
            + self.concession.reindex(matches["opponent_key"], fill_value=0.0).to_numpy()
            + np.select(
                [matches["venue"] > 0, matches["venue"] < 0], [self.home_effect, self.away_effect]
            )
        )


def fit_strength(history: pd.DataFrame) -> TeamStrengthModel:
    """Fit the model on `history`, the rows of int_soccer_team_history for one tournament."""
    teams = pd.Index(sorted({*history["team_key"], *history["opponent_key"]}))
    one_hot = sparse.eye_array(len(teams), format="csr")
    team_indicator, opponent_indicator = (
        one_hot[teams.get_indexer(history[key])] for key in ("team_key", "opponent_key")
    )
    context = np.c_[history[list(CONTEXT_PRIOR)].to_numpy(float), np.ones(len(history))]
    means, precisions = zip(*CONTEXT_PRIOR.values(), (np.log(PRIOR_MEAN_GOALS), 10.0), strict=True)
    coefficients = glm.fit_glm(
        "poisson",
        sparse.hstack(
            [
                team_indicator - opponent_indicator,
                team_indicator + opponent_indicator,
                sparse.csr_array(context),
            ],
            format="csr",
        ),
        np.minimum(history["goals"].to_numpy(float), MAX_GOALS),
        history["weight"].to_numpy(float),
        prior=np.r_[np.zeros(2 * len(teams)), means],
        precision=np.r_[np.repeat([QUALITY_PRECISION, TEMPO_PRECISION], len(teams)), precisions],
    )
    quality, tempo, (home_effect, away_effect, _, tournament_effect, intercept) = np.split(
        coefficients, [len(teams), 2 * len(teams)]
    )
    attack, concession = pd.Series(tempo + quality, teams), pd.Series(tempo - quality, teams)
    return TeamStrengthModel(
        attack, concession, intercept + tournament_effect, home_effect, away_effect
    )


def adjust_for_squad_experience(
    strength: TeamStrengthModel, squad_caps: pd.Series, residuals: pd.DataFrame
) -> TeamStrengthModel:
    """Return `strength` with each team's quality shifted in proportion to its `squad_caps`.

    The slope is fitted on `residuals`, which has the `goals`, predicted `team_goals` and
    `caps_lead` of matches at earlier tournaments. With no rows the slope is 0.
    """
    (slope,) = glm.fit_glm(
        "poisson",
        residuals[["caps_lead"]].to_numpy(float),
        residuals["goals"].to_numpy(float),
        weight=1.0,
        prior=np.zeros(1),
        precision=np.array([SQUAD_CAPS_PRECISION]),
        offset=np.log(residuals["team_goals"].to_numpy(float)),
    )
    return replace(
        strength,
        attack=strength.attack.add(slope * squad_caps, fill_value=0),
        concession=strength.concession.sub(slope * squad_caps, fill_value=0),
    )


def estimate_goal_type_shares(history: pd.DataFrame) -> tuple[float, float]:
    """Return the fractions of goals in `history` that are penalties and own goals.

    The estimate from all matches is the prior for the estimate from this tournament's editions.
    """
    matches_with_scorers = history.dropna(subset=list(PRIOR_GOAL_TYPE_SHARES))
    shares = pd.Series(PRIOR_GOAL_TYPE_SHARES)
    for matches in (
        matches_with_scorers,
        matches_with_scorers[matches_with_scorers["is_same_tournament"] == 1],
    ):
        weighted_counts = matches["weight"] @ matches[shares.index].astype(float)
        shares = (weighted_counts + 100 * shares) / (matches["weight"] @ matches["goals"] + 100)
    return shares["penalty_goals"], shares["own_goals"]
