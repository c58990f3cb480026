import pytest

from rinkhouse.simulate import write_league
from support.landing.server import serve_league
from support.landing.versions import create_versions


@pytest.fixture(scope="session")
def league(build_once):
    """The read-only directory of one simulated season of six games."""
    directory = build_once("six-games", lambda directory: write_league(directory, 1, 6, seed=3))
    return next(path for path in directory.iterdir() if path.is_dir())


@pytest.fixture
def plays(league):
    """The bytes of the first game's play-by-play."""
    return min((league / "play-by-play").iterdir()).read_bytes()


@pytest.fixture
def chart(league):
    """The bytes of the first game's shift chart."""
    return min((league / "shiftcharts").iterdir()).read_bytes()


@pytest.fixture
def new_home(tmp_path):
    """The path of a home that does not exist yet, with characters that need quoting."""
    return tmp_path / "Zoë's [new] home"


@pytest.fixture
def nhl_server(league, monkeypatch):
    with serve_league(league, monkeypatch) as server:
        yield server


@pytest.fixture
def versions(plays, chart):
    return create_versions(plays, chart)
