"""Users' feature tables in a build, the gates and the leak tests."""

import pytest
import yaml

from support.harness import copy_project, query_frame, run_cli
from support.xg.unfitted_home import copy_without_fits

pytestmark = pytest.mark.xdist_group("user_features")

FEATURE = {"role": "feature"}
# Each feature table's select list after the key, its from clause, and its columns' `meta`.
FEATURE_TABLES = {
    "depths": ("89 - x as depth", "{{ ref('fct_shot') }}", {"depth": FEATURE}),
    "leaks": (
        "final_goals, shooter_id % 7 as shooter_group, exact_speed_from_prior as puck_speed, "
        "y as declared_leak, is_goal as scored",
        "{{ ref('fct_shot') }} inner join {{ ref('final_scores') }} using (game_id)",
        {
            "final_goals": FEATURE,
            "shooter_group": FEATURE,
            "puck_speed": FEATURE,
            "declared_leak": FEATURE | {"sees": "the future"},
            "scored": {"role": "outcome"},
        },
    ),
    "gaps": (
        "y as gap_y",
        "{{ ref('fct_shot') }} where not is_goal or event_id % 10 = 0",
        {"gap_y": FEATURE},
    ),
}
FINAL_SCORES = (
    "select game_id, count(*) filter (where is_goal) as final_goals "
    "from {{ ref('fct_event') }} group by game_id"
)


def format_recipe(*features):
    return yaml.safe_dump({"learner": "logistic", "features": ["shot_distance", *features]})


def write_feature_table(project, name, select_list, from_clause, metadata):
    (project / f"models/{name}.sql").write_text(
        "{{ config(tags=['xg_features']) }}\n"
        f"select game_id, event_id, {select_list} from {from_clause}"
    )
    columns = [{"name": column, "config": {"meta": meta}} for column, meta in metadata.items()]
    (project / f"models/{name}.yml").write_text(
        yaml.safe_dump({"models": [{"name": name, "columns": columns}]})
    )


@pytest.fixture(scope="module")
def built(demo_home, tmp_path_factory):
    """A home whose served model reads the feature `depth`, and the project that has it."""
    directory = tmp_path_factory.mktemp("user_features")
    project = copy_project(directory / "project")
    (project / "models/final_scores.sql").write_text(FINAL_SCORES)
    for name, definition in FEATURE_TABLES.items():
        write_feature_table(project, name, *definition)
    home = copy_without_fits(demo_home, directory / "home", format_recipe("depth"))
    run_cli(home, "build", "--through", "xg", DBT_PROJECT_DIR=project)
    return home, project


def run_rejected(built, arguments, features):
    """Run a command that must fail on a recipe with `features`, and return its standard error."""
    home, project = built
    (home / "recipes/tested.yml").write_text(format_recipe(*features))
    result = run_cli(home, *arguments, "--recipe", "tested", check=False, DBT_PROJECT_DIR=project)
    assert result.returncode == 1, result.stdout
    return result.stderr


def test_a_build_scores_every_shot_with_the_feature(built):
    home, _ = built
    assert query_frame(home, "from fct_shot_xg")["xg"].notna().all()
    assert set(query_frame(home, "from mart_feature_importance")["feature"]) == {
        "shot_distance",
        "depth",
    }


def test_the_leak_tests_rebuild_the_users_models(built):
    features = ["depth", "final_goals", "shooter_group", "puck_speed", "declared_leak"]
    errors = run_rejected(built, ["promote", "--dry-run", "--overrule", "please"], features)
    assert "final_goals sees the outcome" in errors
    assert "shooter_group depends on who is playing" in errors
    assert "fails the clock test" in errors
    assert "declared_leak sees the future" in errors
    assert "depth" not in errors


@pytest.mark.parametrize(
    ("feature", "message"),
    [("gap_y", "gap_y is null on"), ("scored", "leaks.scored is marked outcome")],
)
def test_the_gates_reject_a_users_feature(built, feature, message):
    assert message in run_rejected(built, ["gate"], [feature])


def test_an_unmarked_column_is_rejected_with_its_table(built):
    _, project = built
    write_feature_table(project, "depths", "89 - x as depth", "{{ ref('fct_shot') }}", {})
    try:
        assert "depths.depth is not marked" in run_rejected(built, ["gate"], [])
    finally:
        write_feature_table(project, "depths", *FEATURE_TABLES["depths"])
