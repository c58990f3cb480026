"""Runs each code block of docs/extending.md on the demo, with an installed wheel."""

import re
import shutil

import pandas as pd
import pytest

from support.harness import query_frame, query_scalar
from support.xg.guide import follow_guide


@pytest.fixture(scope="module")
def guide_results(demo_home, wheel_installation, tmp_path_factory):
    """The home at the guide's end, each command's output, and the xG after each command."""
    directory = tmp_path_factory.mktemp("guide")
    home = shutil.copytree(demo_home, directory / "home")
    wheel_installation.run_program(directory, "rinkhouse", "init", "my_project")
    project = directory / "my_project"

    def run_command(arguments):
        return wheel_installation.run_program(project, *arguments, RINKHOUSE_HOME=str(home))

    results = follow_guide(project, home, run_command)
    return home, results.outputs, results.scores


pytestmark = pytest.mark.xdist_group("guide")


def test_a_new_mart_is_published(guide_results):
    home, outputs, _ = guide_results
    hat_tricks = query_scalar(
        home,
        "select count(*) from (select 1 from fct_shot where is_goal "
        "group by game_id, shooter_id having count(*) >= 3)",
    )
    assert len(outputs["rinkhouse sql"].splitlines()) == 1 + hat_tricks > 1


def test_plain_dbt_runs_the_test_of_the_mart(guide_results):
    _, outputs, _ = guide_results
    assert re.search(r"PASS\S* not_null_mart_hat_trick_milestone", outputs["dbt build"])


def test_the_feature_table_is_published_for_old_games(guide_results):
    home, _, _ = guide_results
    counts = query_frame(
        home,
        "select count(*) as attempt_count, max(shooter_attempts_before) + 1 as last_number "
        "from fct_shot left join shooter_workload using (game_id, event_id) "
        "group by game_id, shooter_id",
    )
    assert (counts["attempt_count"] == counts["last_number"]).all()


def test_training_changes_nothing_published(guide_results):
    _, _, scores = guide_results
    pd.testing.assert_frame_equal(scores["rinkhouse train"], scores["rinkhouse build"])


def test_promotion_rescores_every_shot(guide_results):
    _, _, scores = guide_results
    assert scores["rinkhouse promote"]["model_version"].str.startswith("workload-").all()
    assert (scores["rinkhouse promote"]["xg"] != scores["rinkhouse train"]["xg"]).mean() > 0.9


def test_rollback_restores_the_scores_and_the_dependent_marts(guide_results, demo_home):
    home, _, scores = guide_results
    pd.testing.assert_frame_equal(
        scores["rinkhouse rollback"], scores["rinkhouse train"], check_exact=True
    )
    for table in ("mart_skater_season", "mart_rapm", "mart_player_value"):
        pd.testing.assert_frame_equal(
            *(
                query_frame(directory, f"from {table} order by all")
                for directory in (home, demo_home)
            ),
            atol=1e-6,
        )


def test_every_decision_is_logged(guide_results):
    home, _, _ = guide_results
    log = query_frame(home, "from mart_promotion order by entry")
    assert list(log["verdict"]) == ["first", "overruled", "rolled_back"]
    overruled = log.iloc[1]
    assert overruled["overrule"] == "to try the guide"
    assert overruled["lift_low"] < overruled["lift"] < overruled["lift_high"]
    assert overruled["max_xgf_pct_shift"] > 0
    assert abs(overruled["clock_shift"]) < 0.03


def test_mlflow_follows_a_moved_home_and_the_served_model(guide_results):
    from mlflow import MlflowClient

    home, _, _ = guide_results
    uri = f"sqlite:///{home}/fits/mlflow/mlflow.db"
    client = MlflowClient(uri, uri)
    champion, challenger = (
        client.get_model_version_by_alias("xg", alias) for alias in ("champion", "challenger")
    )
    assert (champion.tags["recipe"], challenger.tags["recipe"]) == ("default", "workload")
    runs = client.search_runs([client.get_experiment_by_name("xg").experiment_id])
    assert len(runs) >= 4
    for run in runs:
        assert run.info.artifact_uri.startswith(home.as_uri())
        assert run.data.params["window"] == "3"
        assert 0.1 < run.data.metrics["log_loss"] < 0.3
        logged = {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
        assert logged >= {"reliability.png", "importances.csv", "shap_values.csv"}
