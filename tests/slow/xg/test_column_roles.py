"""A build checks the role of every column of fct_shot, even when it fits nothing."""

from support.harness import copy_project, query_frame, run_cli
from support.xg.column_injection import inject_columns


def test_an_unmarked_column_stops_every_build(home, tmp_path):
    project = copy_project(tmp_path / "project")
    inject_columns(project, {"undeclared": ("integer", "1")}, yaml_fields="description: Unmarked.")
    for _ in range(2):
        result = run_cli(home, "build", check=False, DBT_PROJECT_DIR=project)
        assert result.returncode == 1
        assert "undeclared is not marked key, feature or outcome" in result.stderr
    assert "undeclared" not in query_frame(home, "from fct_shot limit 0")
