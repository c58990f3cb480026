"""The Markov chain against closed forms, a simulation, and its invariants."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import skellam

from rinkhouse.winprob import rates
from rinkhouse.winprob.goalie_pull import (
    PULL_TIMES,
    compute_probability_by_pull_time,
    evaluate_pull_decisions,
)
from rinkhouse.winprob.markov_chain import MarkovChain
from support.winprob.stages import STAGES

PRIOR_GOAL_RATES, PRIOR_PULL_RATES = rates.build_prior_tables(STAGES, overtime_skaters=3)
LEAGUE_RATES = rates.Rates(
    stage_starts=STAGES.stage_start_seconds.to_numpy(),
    scoring=PRIOR_GOAL_RATES / 3600,
    pulling=PRIOR_PULL_RATES / 3600,
    situations={name: prior / 3600 for name, (prior, _, _) in rates.SITUATIONS.items()},
    weights={name: mean for name, (mean, _) in rates.PRIOR_WEIGHTS.items()} | {"home": 0.0},
)
SIGNED_COLUMNS = [
    *rates.PREGAME_FEATURES,
    *rates.IN_GAME_FEATURES,
    "lead",
    "advantage",
    "penalty_shot_xg",
]
UNSIGNED_COLUMNS = ["game_seconds", "is_playoff", "is_pulled", "power_play_seconds"]
quick_settings = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def chain():
    return MarkovChain(LEAGUE_RATES)


def make_state(**values):
    defaults = dict.fromkeys([*SIGNED_COLUMNS, *UNSIGNED_COLUMNS, "home_saving", "away_saving"], 0)
    return {name: np.array([value], float) for name, value in (defaults | values).items()}


def predict_probability(chain, **values):
    return chain.predict_with_next_goal(make_state(**values))[0][0]


@st.composite
def draw_state(draw):
    seconds, lead = draw(st.integers(0, 3599)), draw(st.integers(-10, 10))
    advantage = draw(st.sampled_from([0, 0, -2, -1, 1, 1.5]))
    return {
        "game_seconds": seconds,
        "lead": lead,
        "is_playoff": draw(st.booleans()),
        "is_pulled": seconds >= 3000 and lead != 0 and draw(st.booleans()),
        "advantage": advantage,
        "power_play_seconds": draw(st.integers(1, 300)) if advantage else 0,
        "penalty_shot_xg": draw(st.sampled_from([0, 0, 0, 0.3, -0.3])),
        "team_xg": draw(st.floats(-12, 12)),
        "home_saving": draw(st.floats(-0.3, 0.3)),
        "away_saving": draw(st.floats(-0.3, 0.3)),
    }


@quick_settings
@given(draw_state(), st.sampled_from([1, -1]), st.booleans())
def test_a_goal_never_lowers_the_scoring_teams_probability(chain, before, side, ends_penalty):
    after = before | {"lead": before["lead"] + side, "is_pulled": False, "penalty_shot_xg": 0}
    if ends_penalty and side * before["advantage"] > 0:
        after |= {"advantage": 0, "power_play_seconds": 0}
    assert (
        side * (predict_probability(chain, **after) - predict_probability(chain, **before)) >= -1e-9
    )


@quick_settings
@given(draw_state())
def test_mirrored_states_have_complementary_probabilities(chain, state):
    mirrored = {name: -value if name in SIGNED_COLUMNS else value for name, value in state.items()}
    mirrored |= {"home_saving": state["away_saving"], "away_saving": state["home_saving"]}
    assert predict_probability(chain, **state) + predict_probability(
        chain, **mirrored
    ) == pytest.approx(1)
    assert -1e-9 <= predict_probability(chain, **state) <= 1 + 1e-9


@pytest.mark.parametrize("seconds", [3600, 3700, 5000])
@pytest.mark.parametrize("is_playoff", [0, 1])
def test_a_lead_after_regulation_is_a_win(chain, seconds, is_playoff):
    overtime = {"game_seconds": seconds, "is_playoff": is_playoff, "team_xg": -2}
    assert predict_probability(chain, lead=1, **overtime) == pytest.approx(1)
    assert predict_probability(chain, lead=-1, **overtime) == 0


@pytest.mark.parametrize(("seconds", "lead"), [(0, 0), (1500, -1), (2400, 2), (3500, 1)])
def test_constant_rates_give_the_skellam_distribution(seconds, lead):
    constant_rates = replace(
        LEAGUE_RATES,
        scoring=np.full_like(LEAGUE_RATES.scoring, 3 / 3600),
        pulling=0 * LEAGUE_RATES.pulling,
        weights=LEAGUE_RATES.weights | {"home": 0.15},
    )
    home, away = 3 * (1 - seconds / 3600) * np.exp([0.15, -0.15])
    remaining_margin = skellam(home, away)
    expected = remaining_margin.sf(-lead) + remaining_margin.pmf(-lead) * home / (home + away)
    probability = predict_probability(
        MarkovChain(constant_rates), game_seconds=seconds, lead=lead, is_playoff=1
    )
    assert probability == pytest.approx(expected, abs=1e-3)


def test_strength_counts_most_in_playoff_overtime_and_not_at_all_in_a_shootout(chain):
    playoff = predict_probability(chain, game_seconds=3600, team_xg=2, is_playoff=1)
    three_on_three = predict_probability(chain, game_seconds=3600, team_xg=2)
    assert playoff > three_on_three > 0.52
    assert predict_probability(chain, game_seconds=3900, team_xg=2) == pytest.approx(0.5)


def test_a_power_play_is_worth_more_with_more_time_and_more_skaters(chain):
    probabilities = [
        predict_probability(
            chain, game_seconds=3000, advantage=skaters, power_play_seconds=seconds_left
        )
        for skaters, seconds_left in [(0, 0), (1, 20), (1, 120), (2, 120)]
    ]
    assert np.all(np.diff(probabilities) > 0.005)
    goal = predict_probability(chain, game_seconds=3000, lead=1) - probabilities[0]
    assert 0.12 < (probabilities[2] - probabilities[0]) / goal < 0.22


def test_penalty_time_after_regulation_does_not_help_a_trailing_team(chain):
    late = {"game_seconds": 3590, "lead": -1, "advantage": 1}
    short, long = (
        predict_probability(chain, power_play_seconds=seconds_left, **late)
        for seconds_left in (10, 120)
    )
    assert short == long


def test_the_best_pull_comes_earlier_the_further_behind(chain):
    best = [
        PULL_TIMES[
            np.nanargmax(
                compute_probability_by_pull_time(chain, make_state(game_seconds=3000, lead=lead))
            )
        ]
        for lead in (-1, -2, -3)
    ]
    assert 3600 - 420 < best[0] < 3600 - 120
    assert best[0] > best[1] >= best[2]


def test_no_pull_is_advised_when_the_extra_attacker_rarely_scores():
    low_scoring_chain = MarkovChain(
        replace(LEAGUE_RATES, situations=LEAGUE_RATES.situations | {"extra_attacker": 1 / 3600})
    )
    probabilities = compute_probability_by_pull_time(
        low_scoring_chain, make_state(game_seconds=3000, lead=-1)
    )
    assert PULL_TIMES[np.nanargmax(probabilities)] == 3600


def test_a_pull_times_probability_matches_a_monte_carlo_simulation(chain):
    """Simulate trailing by one from 56:00, pulling at 58:00, until the first goal."""
    rng, draws = np.random.default_rng(0), 200_000
    clock = np.arange(3360, 3600)
    is_pulled = clock >= 3480
    home_rate = np.where(
        is_pulled, LEAGUE_RATES.situations["extra_attacker"], chain.get_base_rate(clock, -1)
    )
    away_rate = np.where(
        is_pulled, LEAGUE_RATES.situations["empty_net"], chain.get_base_rate(clock, 1)
    )
    second = np.searchsorted(np.cumsum(home_rate + away_rate), rng.exponential(size=draws))
    second = second[second < len(clock)]
    is_home_goal = rng.random(len(second)) < (home_rate / (home_rate + away_rate))[second]
    goal_states = make_state() | {"game_seconds": clock[second] + 1.0}
    simulated = (
        chain.interpolate_probability(goal_states, np.where(is_home_goal, 0, -2)).sum() / draws
    )
    planned = compute_probability_by_pull_time(chain, make_state(game_seconds=3360, lead=-1))[
        0, PULL_TIMES == 3480
    ]
    assert planned[0] == pytest.approx(simulated, abs=0.002)


def test_an_interval_that_ends_before_the_best_pull_time_has_no_regret(chain):
    def compute_regret(end_seconds):
        interval = make_state(
            game_seconds=3000, lead=1, end_seconds=end_seconds, pull_seconds=np.nan
        )
        decision = evaluate_pull_decisions(chain, interval)
        return (decision["best_probability"] - decision["coach_probability"])[0]

    assert compute_regret(end_seconds=3100) == 0
    assert compute_regret(end_seconds=3600) > 0.02
