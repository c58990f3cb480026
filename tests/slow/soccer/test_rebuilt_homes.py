"""Soccer scenarios that each need a dbt build of their own."""

import shutil

import pytest

from support.harness import copy_project, run_cli
from support.soccer.cup import import_frames, read_forecast, run_forecast

pytestmark = pytest.mark.xdist_group("cup")


@pytest.mark.parametrize(
    ("model", "bound", "leak", "column"),
    [
        ("team_history", "editions.cutoff - 1", "editions.cutoff", "result_date"),
        (
            "record_before_cutoff",
            "date < name_matches.cutoff",
            "date <= name_matches.cutoff",
            "feature_date",
        ),
    ],
)
def test_cutoff_gate_rejects_a_leak(cup, cup_frames, tmp_path, model, bound, leak, column):
    home, project = shutil.copytree(cup / "home", tmp_path / "home"), copy_project(tmp_path / "dbt")
    models = project / "models/intermediate/soccer"
    (models / "_unit_tests.yml").unlink()
    sql = models / f"int_soccer_{model}.sql"
    sql.write_text(sql.read_text().replace(bound, leak))
    import_frames(home, injuries=cup_frames["injuries"].assign(as_of="2030-06-11"))
    published = (home / "marts.duckdb").read_bytes()
    result = run_forecast(home, check=False, DBT_PROJECT_DIR=project)
    assert result.returncode != 0
    assert f"{column} must be before the tournament's first day" in result.stderr
    assert (home / "marts.duckdb").read_bytes() == published


def test_squads_and_fixtures_alone_give_a_forecast(cup_frames, tmp_path):
    fixtures = cup_frames["results"].query("date >= '2030-06'")
    squads = (
        cup_frames["squads"].query("year == '2030'").assign(caps="", birth_date="", shirt_number="")
    )
    import_frames(tmp_path / "home", results=fixtures, squads=squads)
    by_position = read_forecast(tmp_path / "home").groupby("position")["p_score"]
    assert by_position.count().sum() == len(squads)
    assert by_position.mean().sort_values().index.tolist() == ["GK", "DF", "MF", "FW"]
    assert "no earlier result" in run_forecast(tmp_path / "home").stderr
    result = run_cli(tmp_path / "home", "scorers", "backtest", check=False)
    assert "No finished tournament" in result.stderr
