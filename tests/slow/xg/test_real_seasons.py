"""The default recipe's accuracy and leak tests on the seven real seasons."""

import re
import shutil

import pytest

from support.harness import copy_project, query_frame, run_cli, run_dbt
from support.xg.column_injection import inject_columns

pytestmark = pytest.mark.xdist_group("real-xg")


@pytest.fixture(scope="module")
def real_home_copy(real_home, tmp_path_factory):
    return shutil.copytree(real_home, tmp_path_factory.mktemp("real-copy") / "home")


@pytest.mark.parametrize(("season", "shot_count"), [(20232024, 122_482), (20242025, 119_924)])
def test_recent_seasons_are_accurate_and_calibrated(real_home, season, shot_count):
    sql = f"from mart_model_quality where season = {season}"
    quality = query_frame(real_home, sql).set_index("strength")
    overall = quality.loc["all"]
    assert overall["shots"] == shot_count
    assert 0.213 < overall["log_loss"] <= 0.2185
    assert overall["auc"] >= 0.774
    assert overall["ece"] <= 0.004
    for strength, limit in {"ev": 0.04, "pp": 0.06, "en": 0.08, "sh": 0.15}.items():
        assert quality.loc[strength, "goals_per_xg"] == pytest.approx(1, abs=limit)


def test_goals_are_within_three_percent_of_xg_in_every_season(real_home):
    quality = query_frame(real_home, "from mart_model_quality where strength = 'all'")
    assert list(quality["goals_per_xg"]) == pytest.approx([1] * 7, abs=0.03)


def test_every_season_after_the_first_is_walk_forward(real_home):
    later = "select distinct scoring_method from fct_shot_xg where season > 20182019"
    assert query_frame(real_home, later).squeeze() == "walk_forward"


def test_every_feature_passes_the_gates(real_home_copy):
    assert run_cli(real_home_copy, "gate").stdout.count("features pass") == 7


def test_the_clock_test_passes_the_default_and_catches_exact_gaps(real_home_copy):
    args = ("promote", "--dry-run", "--overrule", "a trial", "--recipe")
    output = run_cli(real_home_copy, *args, "default").stdout
    assert "would be promoted" in output
    assert abs(float(re.search(r"^clock_shift +(\S+)", output, flags=re.MULTILINE)[1])) < 0.025
    assert (
        "fails the clock test" in run_cli(real_home_copy, *args, "as-recorded", check=False).stderr
    )


def test_plain_dbt_builds_the_real_home(real_home_copy):
    assert "ERROR=0 SKIP=0" in run_dbt(real_home_copy, "build").stdout


def test_gate_rejects_the_auc_of_the_post_shot_score(real_home_copy, tmp_path):
    project = copy_project(tmp_path)
    inject_columns(
        project, {"score_after": ("integer", "shots.score_diff + shots.is_goal::integer")}
    )
    (project / "recipes/leaky.yml").write_text(
        "extends: default\ndrop: [score_diff]\nadd: [score_after]\n"
    )
    args = ("evaluate", "--recipe", "leaky", "--season", 20232024)
    error = run_cli(real_home_copy, *args, check=False, DBT_PROJECT_DIR=project).stderr
    assert float(re.search(r"AUC is (\S+) .* implausibly high", error)[1]) > 0.83
