"""The accuracy of the ratings on the seven real seasons."""

import pytest

from support.harness import query_frame, query_scalar

BELOW_THRESHOLD = pytest.mark.xfail(strict=True, reason="measured 0.74; see docs/players.md")


@pytest.mark.parametrize("season", [20232024, 20242025])
def test_net_rapm_is_reliable(real_home, season):
    reliability = query_frame(
        real_home,
        f"from mart_rapm_reliability where season = {season} and strength = '5v5' and side = 'net'",
    ).set_index("measure")["reliability"]
    assert reliability["attempts"] >= 0.80
    assert reliability["xg"] >= 0.73


def test_rapm_predicts_better_than_raw_rates_after_team_change(real_home):
    predictions = query_frame(
        real_home, "from mart_rapm_prediction where cohort = 'changed teams'"
    ).set_index(["season", "measure"])
    assert len(predictions) == 12
    assert (predictions["rapm_correlation"] > predictions["raw_correlation"]).all()
    attempts = predictions.loc[20222023, "attempts"]
    assert attempts["rapm_correlation"] >= 0.45 > attempts["raw_correlation"]


def test_published_skills_reduce_held_out_log_loss(real_home):
    lift = query_scalar(real_home, "select sum(lift) from mart_skill_gate where ships")
    assert 2e-4 <= lift < 2e-3


@pytest.mark.parametrize(
    "season",
    [
        20182019,
        20192020,
        20202021,
        20212022,
        20222023,
        20232024,
        pytest.param(20242025, marks=BELOW_THRESHOLD),
    ],
)
def test_team_war_correlates_with_goal_difference(real_home, season):
    query = f"select corr(war, goal_difference) from mart_team_talent where season = {season}"
    assert query_scalar(real_home, query) >= 0.85
