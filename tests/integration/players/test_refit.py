"""The stored player fits and the RAPM cache are invalidated by an edit to a gate suite."""

import json

from support.harness import copy_project, run_cli


def test_build_refits_after_gate_suite_is_edited(home, tmp_path):
    project = copy_project(tmp_path / "project")
    assert list(home.glob(".cache/rapm/20102011-*.npz"))
    suite_path = project / "expectations/rapm_design.json"
    suite = json.loads(suite_path.read_text())
    # This suite runs only when a stale pool misses the RAPM cache. The new expectation cannot
    # pass, so the build stops at the first refit, before any slow step.
    suite["expectations"].append(
        {
            "type": "expect_column_min_to_be_between",
            "kwargs": {"column": "seconds", "min_value": 10_000},
        }
    )
    suite_path.write_text(json.dumps(suite))
    result = run_cli(home, "build", check=False, DBT_PROJECT_DIR=project)
    assert result.returncode != 0
    assert "rapm_design" in result.stderr
    assert "the stints of 20102011" in result.stderr
