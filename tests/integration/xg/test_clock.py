"""The clock test as a gate of the build."""

import shutil

from support.harness import query_frame, run_cli
from support.xg.unfitted_home import CLOCK_DEPENDENT_RECIPE, copy_without_fits


def test_a_build_gates_only_its_newest_base_model(demo_home):
    results = query_frame(demo_home, "from mart_gate_result where suite = 'shot_clock'")
    assert set(results["subject"]) == {"the clock test of default for 20122013"}
    assert results["passed"].all()


def test_a_model_that_fails_the_gate_is_never_stored_as_serving(demo_home, tmp_path):
    rejected_home = copy_without_fits(demo_home, tmp_path / "home", CLOCK_DEPENDENT_RECIPE)
    # Without the cache, the gate has to compile the dbt models again.
    shutil.rmtree(rejected_home / ".cache")
    # The second build finds the model already fitted.
    for _ in range(2):
        result = run_cli(rejected_home, "build", "--through", "xg", check=False)
        assert result.returncode == 1
        assert "The gate shot_clock refused" in result.stderr
    assert not (rejected_home / "marts.duckdb").exists()
    assert not list(rejected_home.glob("fits/shot_xg/*.parquet"))
