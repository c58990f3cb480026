import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from support.harness import SHARED, run_cli
from support.pipeline.installation import Installation, install_wheel


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """`build_once(name, populate)` returns a directory that is populated once for all workers.

    `$RINKHOUSE_TEST_CACHE` names a directory that keeps the results between pytest runs.
    """
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent
    base = Path(os.environ.get("RINKHOUSE_TEST_CACHE", base))
    base.mkdir(parents=True, exist_ok=True)

    def build_directory(name, populate):
        directory, done_marker = base / name, base / f"{name}.done"
        with FileLock(base / f"{name}.lock"):
            if not done_marker.exists():
                assert not directory.exists(), f"building {name} failed in an earlier test"
                directory.mkdir()
                populate(directory)
                done_marker.touch()
        return directory

    return build_directory


@pytest.fixture(scope="session")
def demo_home(build_once):
    """The demo's home, for reading only."""
    return build_once("demo", lambda directory: run_cli(directory, "demo", unit_tests=True))


@pytest.fixture
def home(demo_home, tmp_path):
    """A copy of the demo's home that a test may change."""
    return shutil.copytree(demo_home, tmp_path / "home")


@pytest.fixture(scope="session")
def real_home(build_once):
    """The seven real seasons, built, for slow tests to read."""
    if not SHARED.exists():
        pytest.skip("../shared/data is absent")

    def build_real_home(directory):
        run_cli(directory, "import", *sorted(SHARED.glob("nhl/*.tar.xz")))
        run_cli(directory, "build")

    return build_once("real", build_real_home)


@pytest.fixture(scope="session")
def wheel_installation(build_once):
    return Installation(build_once("wheel", install_wheel) / "env")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every test under tests/slow/ as `slow`."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).with_name("slow")):
            item.add_marker(pytest.mark.slow)
