"""The Poisson regression recovers the generating rates, and returns its priors without data."""

import numpy as np
import pandas as pd
import pytest

from rinkhouse.winprob import rates
from support.winprob.stages import STAGES

TERMS = list(rates.PRIOR_WEIGHTS)


def simulate_exposure(count, team_xg=0.0, saving=0.0, home=0.0):
    """Return `count` second periods, at 4 goals per hour when trailing and 3 otherwise."""
    random = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            name: random.normal(size=count)
            for name in rates.PREGAME_FEATURES + rates.IN_GAME_FEATURES
        }
    )
    rows = rows.assign(
        side=random.choice([1, -1], count),
        stage_start_seconds=1200,
        team_lead=random.integers(-1, 2, count),
        opposing_saving=random.normal(0, 0.1, count),
        seconds=1200.0,
        pulls=0,
        pulled_seconds=10.0,
        power_play_seconds=100.0,
    )
    strength = rows.side * (home + team_xg * rows.team_xg) - saving * rows.opposing_saving
    per_hour = np.where(rows.team_lead < 0, 4, 3) * np.exp(strength)
    true_rates = {"extra_attacker": 9, "empty_net": 22, "power_play": 8, "short_handed": 0.7}
    return rows.assign(
        goals=random.poisson(per_hour / 3),
        **{
            goals_column: random.poisson(true_rates[name] * rows[seconds_column] / 3600)
            for name, (_, goals_column, seconds_column) in rates.SITUATIONS.items()
        },
    )


def test_the_generating_weights_and_score_effects_are_recovered():
    fitted = rates.fit_rates(
        simulate_exposure(100_000, team_xg=0.15, saving=1.1, home=0.07), STAGES, TERMS
    )
    assert fitted.weights["team_xg"] == pytest.approx(0.15, abs=0.01)
    assert fitted.weights["saving"] == pytest.approx(1.1, abs=0.1)
    assert fitted.weights["home"] == pytest.approx(0.07, abs=0.01)
    assert fitted.weights["rest"] == pytest.approx(0, abs=0.01)
    assert 3600 * fitted.scoring[1, 3:6] == pytest.approx([4, 3, 3], rel=0.03)
    situation_rates = [3600 * rate for rate in fitted.situations.values()]
    assert situation_rates == pytest.approx([9, 22, 8, 0.7], rel=0.08)


def test_no_history_gives_the_league_priors():
    fitted = rates.fit_rates(simulate_exposure(0), STAGES, TERMS)
    goal_rates, pull_rates = rates.build_prior_tables(STAGES, overtime_skaters=3)
    assert 3600 * fitted.scoring == pytest.approx(goal_rates)
    assert 3600 * fitted.pulling == pytest.approx(pull_rates)
    last_minute = fitted.get_stage_index(3599)
    assert goal_rates[last_minute].tolist() == [2.7, 2.7, 2.7, 2.6, 2.1, 2.1, 2.1, 2.1, 2.1]
    assert pull_rates[last_minute].tolist() == [1, 5, 90, 200, 0, 0, 0, 0, 0]
    assert fitted.weights == pytest.approx({n: m for n, (m, _) in rates.PRIOR_WEIGHTS.items()})


def test_a_negative_weight_is_clipped_to_zero():
    assert (
        rates.fit_rates(simulate_exposure(20_000, saving=-1), STAGES, TERMS).weights["saving"] == 0
    )
