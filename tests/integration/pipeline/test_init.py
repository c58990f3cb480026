"""`rinkhouse init`, and how commands find the project that it creates."""

import shutil
from contextlib import chdir

import pytest
import yaml

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.core.user_project import find_user_project, record_user_project
from support.harness import ROOT, run_cli


@pytest.mark.parametrize(
    ("directory", "name"), [("My Team", "my_team_project"), ("2025", "project_2025")]
)
def test_the_project_has_a_valid_name_and_links_to_the_package(tmp_path, directory, name):
    project = tmp_path / directory
    run_cli(tmp_path, "init", project)
    assert yaml.safe_load((project / "dbt_project.yml").read_text())["name"] == name
    assert (project / "dbt_packages/rinkhouse").resolve() == ROOT


def test_rerunning_repairs_the_link_and_changes_no_file(tmp_path):
    run_cli(tmp_path, "init", tmp_path)
    (tmp_path / "profiles.yml").write_text("edited")
    (tmp_path / ".rinkhouse").unlink()
    (tmp_path / ".rinkhouse").symlink_to(tmp_path / "uninstalled")
    assert "Created" not in run_cli(tmp_path, "init", tmp_path).stdout
    assert (tmp_path / "profiles.yml").read_text() == "edited"
    assert (tmp_path / ".rinkhouse").resolve() == ROOT


def test_another_dbt_project_is_left_unchanged(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: other")
    result = run_cli(tmp_path, "init", tmp_path, check=False)
    assert "already a dbt project" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["dbt_project.yml"]


def test_a_home_remembers_its_project(tmp_path):
    project, home = tmp_path / "project", Home(tmp_path / "home")
    run_cli(home.root, "init", project)
    assert find_user_project(home) is None
    with chdir(project / "models"):
        assert find_user_project(home) == project
    record_user_project(home, project)
    assert find_user_project(home) == project
    shutil.rmtree(project)
    with pytest.raises(RinkhouseError, match=r"project\.txt"):
        find_user_project(home)
