"""rinkhouse in a clean environment outside the checkout."""

from support.harness import ROOT, query_scalar
from support.pipeline.installation import CLEAN_ENVIRONMENT, install_package
from support.xg.doc_examples import run_python_examples


def test_the_wheel_builds_the_demo_and_runs_the_python_examples(wheel_installation, tmp_path):
    directory = tmp_path / "Zoé's hockey"
    directory.mkdir()
    modification_times = wheel_installation.read_modification_times()

    assert "simulated" in wheel_installation.run_program(directory, "rinkhouse", "demo")

    assert query_scalar(directory / "demo", "select count(*) from mart_player_value") > 100
    assert (directory / "demo/report/index.html").exists()
    assert wheel_installation.read_modification_times() == modification_times
    assert [path.name for path in directory.iterdir()] == ["demo"]
    run_python_examples(wheel_installation.python, directory / "demo", CLEAN_ENVIRONMENT)


def test_a_git_url_installs_the_same_files_as_the_wheel(wheel_installation, tmp_path):
    installation = install_package(tmp_path, "--no-deps", f"git+{ROOT.as_uri()}")
    expected = wheel_installation.read_modification_times()
    assert installation.read_modification_times().keys() == expected.keys()
