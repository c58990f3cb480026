"""Each way in which the feed can leak the outcome, injected into a copy of the dbt project."""

import shutil

import pytest

from support.harness import copy_project, run_cli
from support.xg.column_injection import inject_columns

# Each column's type, its SQL, and the evidence that the gate must give.
DETECTABLE_LEAKS = {
    "type_missing_on_goals": (
        "varchar",
        "if(shots.is_goal and shots.event_id % 9 = 0, null, shots.shot_type)",
        "is null on",
    ),
    "type_unknown_on_goals": (
        "varchar",
        "if(shots.is_goal and shots.event_id % 9 = 0, 'Unknown', shots.shot_type)",
        "is 'Unknown' on",
    ),
    "shot_counter": ("integer", "if(shots.is_goal, null, shots.event_order)", "is null on"),
    "counter_or_minus_one": ("integer", "if(shots.is_goal, -1, shots.event_order)", "is '-1.0' on"),
    "counter_or_zero": ("integer", "if(shots.is_goal, 0, shots.event_order)", "is 0.0 on"),
    "prior_whistle": (
        "varchar",
        "if(shots.is_goal and shots.event_id % 4 = 0, 'stoppage', shots.prior_event_type)",
        "is stoppage on",
    ),
    "noisy_outcome": (
        "double",
        "shots.is_goal::integer + hash(shots.game_id, shots.event_id) % 1000 / 500",
        "alone predicts is_goal",
    ),
}
# Leaks that no single-column check can detect.
MULTIVARIATE_LEAKS = {
    "score_after": ("integer", "shots.score_diff + shots.is_goal::integer"),
    "shooter_number": ("integer", "shots.shooter_id % 1009"),
    "future_goals": (
        "bigint",
        "count(*) filter (where shots.is_goal) over (partition by shots.game_id "
        "order by shots.event_order rows between 1 following and unbounded following)",
    ),
}

pytestmark = pytest.mark.xdist_group("leaks")


@pytest.fixture(scope="module")
def leaky_home(demo_home, tmp_path_factory):
    """A home, next to a project whose fct_shot has every leaking column."""
    directory = tmp_path_factory.mktemp("leaks")
    home, project = (
        shutil.copytree(demo_home, directory / "home"),
        copy_project(directory / "project"),
    )
    inject_columns(project, DETECTABLE_LEAKS | MULTIVARIATE_LEAKS)
    return home


def run_rejected_recipe(home, recipe_fields, *command):
    """Run `command` on the default recipe plus `recipe_fields`, and return its error message."""
    path = home.with_name("trial.yml")
    path.write_text(f"extends: default\n{recipe_fields}\n")
    project = home.with_name("project")
    result = run_cli(home, *command, "--recipe", path, check=False, DBT_PROJECT_DIR=project)
    assert result.returncode == 1, result.stdout + result.stderr
    return result.stderr


@pytest.mark.parametrize("column", DETECTABLE_LEAKS)
def test_gate_rejects_a_leaking_column_before_any_fit(leaky_home, column):
    models = leaky_home / "fits/xg/models"
    before = set(models.iterdir())
    assert f"{column} {DETECTABLE_LEAKS[column][2]}" in run_rejected_recipe(
        leaky_home, f"add: [{column}]", "train"
    )
    assert set(models.iterdir()) == before


def test_gate_rejects_the_missing_type_of_blocked_shots(leaky_home):
    assert "shot_type is null on" in run_rejected_recipe(leaky_home, "attempts: all", "train")


def test_an_outcome_cannot_be_a_feature(leaky_home):
    assert "is_on_goal is marked outcome" in run_rejected_recipe(
        leaky_home, "add: [is_on_goal]", "train"
    )


def test_gate_rejects_the_auc_of_the_post_shot_score(leaky_home):
    assert "implausibly high" in run_rejected_recipe(leaky_home, "add: [score_after]", "train")


def test_overrule_does_not_bypass_the_perturbation_tests(leaky_home):
    recipe = "drop: [score_diff]\nadd: [score_after, future_goals, shooter_number]"
    error = run_rejected_recipe(
        leaky_home, recipe, "promote", "--overrule", "it looks great", "--dry-run"
    )
    assert "score_after sees the outcome" in error
    assert "future_goals sees the outcome or what follows it" in error
    assert "shooter_number depends on who is playing" in error
    assert "--overrule does not apply" in error


def test_every_demo_feature_passes_the_gates(home):
    assert run_cli(home, "gate").stdout.count("features pass") == 3
