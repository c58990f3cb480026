import pytest

from rinkhouse.simulate.soccer import write_tournament
from support.harness import run_cli
from support.soccer.cup import read_csv_as_text, run_forecast


@pytest.fixture(scope="session")
def cup(build_once):
    """A read-only directory with the simulated cup's `files/`, and a `home/` built from them."""

    def build_cup(directory):
        write_tournament(directory / "files", seed=1)
        run_cli(directory / "home", "import", directory / "files")
        run_forecast(directory / "home")

    return build_once("cup", build_cup)


@pytest.fixture(scope="session")
def cup_frames(cup):
    return {path.stem: read_csv_as_text(path) for path in (cup / "files").iterdir()}
