"""The beta-binomial model: its priors, the starts that they are fitted on, and its output."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.stats import betabinom

from rinkhouse.stats.beta_binomial import fit_save_priors
from rinkhouse.winprob import beta_binomial_model

TODAY = pd.Timestamp("2021-03-01")


def fit_prior(shots, goals):
    mean, overdispersion = fit_save_priors(
        np.ones((1, len(shots))), np.array(shots), np.array(goals)
    )
    return mean[0], overdispersion[0]


def draw_starts(alpha, beta, count, seed=0):
    rng = np.random.default_rng(seed)
    shots = rng.poisson(30, count)
    return shots, rng.binomial(shots, rng.beta(beta, alpha, count))


def test_the_generating_prior_is_recovered():
    mean, overdispersion = fit_prior(*draw_starts(alpha=92, beta=8, count=20_000))
    assert mean == pytest.approx(0.92, abs=0.002)
    assert 1 / overdispersion == pytest.approx(100, rel=0.15)


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_is_at_least_as_likely_as_nelder_mead(seed):
    shots, goals = draw_starts(alpha=27, beta=3, count=40, seed=seed)

    def compute_loss(log_parameters):
        return -betabinom.logpmf(shots - goals, shots, *np.exp(log_parameters)).sum()

    mean, overdispersion = fit_prior(shots, goals)
    best = minimize(compute_loss, np.log([27, 3]), method="Nelder-Mead")
    assert (
        compute_loss(np.log([mean / overdispersion, (1 - mean) / overdispersion]))
        <= best.fun + 1e-3
    )


@pytest.mark.parametrize(("goals", "save_rate"), [(3, 0.9), (0, 0.995)])
def test_starts_with_no_overdispersion_give_a_fixed_save_rate(goals, save_rate):
    assert fit_prior([30] * 12, [goals] * 12) == (pytest.approx(save_rate), 0)


def make_starts(team, goalie_id, count, goals, days_ago=1, starts_in_past_year=40, shots=30):
    return pd.DataFrame(
        {
            "game_date": TODAY - pd.to_timedelta(days_ago + np.arange(count), "D"),
            "team": team,
            "is_home": np.arange(count) % 2 == 0,
            "shots_on_goal": shots,
            "goalie_id": goalie_id,
            "starts_in_past_year": starts_in_past_year,
            "shots_faced": 30,
            "goals_against": np.resize(goals, count),
        }
    )


def predict_probabilities(*starts, **overrides):
    minute = {
        "game_date": TODAY,
        "game_seconds": 0,
        "lead": 0,
        **{"home_team": "AAA", "home_goalie_id": 1, "home_goalie_shots": 0, "home_goalie_goals": 0},
        **{"away_team": "BBB", "away_goalie_id": 2, "away_goalie_shots": 0, "away_goalie_goals": 0},
    }
    past = pd.concat([make_starts("BBB", 2, 20, goals=3), *starts])
    scored = beta_binomial_model.score_minutes(pd.DataFrame([minute | overrides]), past)
    return scored["paper_probability"][0], scored["paper_replacement_probability"][0]


def test_a_goalie_with_ten_starts_gets_an_individual_prior():
    teammate = make_starts("AAA", 3, 40, goals=5)
    assert predict_probabilities(teammate, make_starts("AAA", 1, 9, goals=1))[0] < 0.4
    assert predict_probabilities(teammate, make_starts("AAA", 1, 10, goals=1))[0] > 0.8


def test_only_a_goalie_with_few_starts_gets_the_replacement_prior():
    league = make_starts("AAA", 3, 20, goals=3), make_starts("CCC", 4, 10, 5, starts_in_past_year=2)
    by_team, by_replacement = predict_probabilities(*league)
    assert by_team == pytest.approx(0.5)
    assert by_replacement < 0.3
    assert predict_probabilities(*league, home_goalie_id=3) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize("days_ago", [366, 0, -30])
def test_starts_outside_the_past_year_are_not_read(days_ago):
    history = make_starts("AAA", 1, 20, goals=2)
    assert predict_probabilities(
        history, make_starts("AAA", 1, 1, 9, days_ago)
    ) == predict_probabilities(history)
    assert predict_probabilities(
        history, make_starts("AAA", 1, 1, 9, days_ago=365)
    ) < predict_probabilities(history)


def test_a_new_team_with_an_unknown_goalie_is_average():
    assert predict_probabilities(home_team="NEW", home_goalie_id=np.nan) == pytest.approx(
        (0.5, 0.5)
    )


def test_in_game_goals_update_only_an_overdispersed_prior():
    poor_game = {"game_seconds": 1200, "home_goalie_shots": 10, "home_goalie_goals": 4}
    steady, streaky = make_starts("AAA", 1, 20, goals=3), make_starts("AAA", 1, 20, goals=[0, 6])
    assert predict_probabilities(steady, **poor_game) == predict_probabilities(
        steady, game_seconds=1200
    )
    assert (
        predict_probabilities(streaky, **poor_game)[0]
        < predict_probabilities(streaky, game_seconds=1200)[0] - 0.15
    )


def test_the_probability_matches_a_monte_carlo_simulation():
    rng, draws = np.random.default_rng(0), 400_000
    history = make_starts("AAA", 1, 40, goals=[1, 1, 6, 3], shots=np.resize([24, 24, 48, 48], 40))
    mean, overdispersion = fit_prior(history.shots_faced, history.goals_against)
    # AAA's shots have a variance of 144 about 36, and BBB's have none about 30.
    size = (40 * 36**2 + 20 * 30**2) / (40 * (144 - 36) - 20 * 30)
    home_shots, away_shots = (
        rng.negative_binomial(size, size / (size + n), draws) for n in (18, 15)
    )
    goal_rate = rng.beta((1 - mean) / overdispersion + 2, mean / overdispersion + 13, draws)
    final_lead = -1 + rng.binomial(home_shots, 0.1) - rng.binomial(away_shots, goal_rate)
    probability, _ = predict_probabilities(
        history, game_seconds=1800, lead=-1, home_goalie_shots=15, home_goalie_goals=2
    )
    assert probability == pytest.approx(np.mean(np.sign(final_lead) + 1) / 2, abs=0.003)
