"""The property test of imports and removals against the raw tables."""

import tempfile
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.landing.file_builders import read_raw_table
from support.landing.versions import apply_command, get_file_id

KINDS = ("game", "chart", "report", "roster", "schedule", "correction", "injury")


KEYS_BY_TABLE = {
    "game": ("game_id",),
    "event": ("game_id",),
    "shift": ("game_id",),
    "report_shift": ("game_id", "is_home"),
    "player": ("player_id",),
    "schedule": ("game_id",),
    "correction": ("game_id", "event_id", "field"),
    "soccer_injury": ("as_of", "team", "player"),
}


def get_effective_rows(home):
    """Return the rows of the highest revision for each key, which is what staging selects."""
    rows_by_key, revisions_by_key = {}, {}
    for table, columns in KEYS_BY_TABLE.items():
        for row in read_raw_table(home, table):
            key, revision = (table, *map(row.get, columns)), row.pop("revision")
            if revisions_by_key.get(key) != revision:
                revisions_by_key[key], rows_by_key[key] = revision, []
            rows_by_key[key].append(row)
    return rows_by_key


def list_raw_paths(home):
    return sorted(home.glob("raw/**/*"))


COMMANDS = st.tuples(
    st.sampled_from(["import", "import", "remove"]),
    st.lists(st.tuples(st.integers(0, 1), st.sampled_from("abc")), min_size=1, unique=True),
)


def check_command_sequences(tmp_path, versions, example_count):
    """Check that random imports and removals equal one import of the remaining files."""

    @settings(
        max_examples=example_count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.permutations(KINDS), st.lists(COMMANDS, min_size=3, max_size=7))
    def check_sequence(kinds, commands):
        directory = Path(tempfile.mkdtemp(dir=tmp_path))
        home, expected_home, survivors = directory / "home", directory / "expected", []
        for verb, choices in commands:
            names = [f"{kinds[index]}-{suffix}" for index, suffix in choices]
            survivors = apply_command(home, directory, versions, survivors, verb, names)
            before = list_raw_paths(home)
            apply_command(home, directory, versions, survivors, verb, names)
            assert list_raw_paths(home) == before
        if survivors:
            apply_command(expected_home, directory, versions, [], "import", survivors)
        assert get_effective_rows(home) == get_effective_rows(expected_home)
        assert sorted(file["sha256"][:12] for file in read_raw_table(home, "file")) == sorted(
            get_file_id(versions[name]) for name in survivors
        )

    check_sequence()
