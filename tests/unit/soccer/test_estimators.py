from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from rinkhouse.soccer import strength, tournament_simulation
from rinkhouse.soccer.forecast import compute_score_probability


def make_equal_strengths(teams):
    zeros = pd.Series(0.0, [f"team {number:02}" for number in range(teams)])
    return strength.TeamStrengthModel(zeros, zeros.copy(), np.log(1.3), 0.2, -0.2)


def make_group_fixtures(group_size, model):
    return pd.DataFrame(
        {"team_key": team, "opponent_key": opponent, "group_number": number, "venue": 0}
        for number, group in enumerate(np.reshape(model.attack.index, (-1, group_size)), 1)
        for team, opponent in permutations(group, 2)
    )


@pytest.mark.parametrize(
    ("teams", "group_size", "knockout_team_count", "has_bronze_match", "matches"),
    [(32, 4, 16, True, 64), (48, 4, 32, True, 104), (24, 4, 16, False, 51), (10, 5, 8, True, 28)],
    ids=["World Cup of 32", "World Cup of 48", "Euro", "Copa América of 10"],
)
def test_format_has_expected_match_count_and_equal_qualification_rates(
    teams, group_size, knockout_team_count, has_bronze_match, matches
):
    model = make_equal_strengths(teams)
    simulation = tournament_simulation.simulate_tournament(
        make_group_fixtures(group_size, model), model, knockout_team_count, has_bronze_match
    )
    assert simulation.teams["expected_matches"].sum() == pytest.approx(2 * matches)
    assert simulation.teams["p_title"].sum() == pytest.approx(1)
    assert np.allclose(simulation.teams["p_knockouts"], knockout_team_count / teams, atol=0.025)
    assert np.allclose(simulation.goal_distribution.sum(axis=1), 1)


def test_strong_team_plays_more_matches_and_its_group_opponents_fewer():
    model = make_equal_strengths(16)
    model.attack.iloc[0], model.concession.iloc[0] = 0.7, -0.7
    matches = tournament_simulation.simulate_tournament(
        make_group_fixtures(4, model), model, 8, False
    ).teams["expected_matches"]
    assert 5 < matches.iloc[0] < 6
    assert matches.iloc[1:4].max() < matches.iloc[4:].min()


def test_strength_recovers_true_quality_and_home_advantage():
    rng = np.random.default_rng(0)
    quality = rng.normal(0, 0.3, 12)
    team, opponent = np.tile(list(permutations(range(12), 2)), (40, 1)).T
    venue = rng.integers(-1, 2, len(team))
    goals = rng.poisson(1.2 * np.exp(quality[team] - quality[opponent] + 0.35 * (venue > 0)))
    history = pd.DataFrame({"team_key": team, "opponent_key": opponent, "goals": goals}).assign(
        is_home=venue > 0, is_away=venue < 0, is_friendly=0, is_same_tournament=1, weight=1.0
    )
    result = strength.fit_strength(history)
    assert np.allclose((result.attack - result.concession) / 2, quality - quality.mean(), atol=0.08)
    assert (result.home_effect, result.away_effect) == pytest.approx((0.35, 0), abs=0.06)


@pytest.mark.parametrize(("matches", "slope"), [(20_000, -0.1), (0, 0)])
def test_squad_experience_slope_is_fitted_and_defaults_to_zero(matches, slope):
    rng = np.random.default_rng(0)
    caps_lead = rng.normal(0, 1.5, matches)
    goals = rng.poisson(1.3 * np.exp(-0.1 * caps_lead))
    residuals = pd.DataFrame({"caps_lead": caps_lead, "goals": goals, "team_goals": 1.3})
    adjusted = strength.adjust_for_squad_experience(
        make_equal_strengths(2), pd.Series({"team 00": 1.0}), residuals
    )
    assert adjusted.attack.tolist() == pytest.approx([slope, 0], abs=0.015)
    assert adjusted.concession.tolist() == pytest.approx([-slope, 0], abs=0.015)


def test_score_probability_matches_monte_carlo_estimate():
    rng = np.random.default_rng(0)
    team_goals = rng.poisson(1.3 * rng.choice([3, 7], 400_000))
    share = stats.beta(2, 8)
    scored = rng.binomial(team_goals, share.rvs(len(team_goals), rng)) > 0
    result = compute_score_probability(
        np.array([share.mean(), 0]),
        np.full(2, share.var() / share.mean() ** 2),
        np.tile(np.bincount(team_goals) / len(team_goals), (2, 1)),
    )
    assert result == pytest.approx([scored.mean(), 0], abs=0.003)
    assert result[0] < 1 - np.exp(-share.mean() * team_goals.mean()) - 0.05
