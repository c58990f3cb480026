"""Helpers that compare a sequence of imports and removals with a single import."""

import shutil

import pandas as pd

from rinkhouse.core.home import Home
from support.harness import query_frame, run_cli
from support.landing.versions import apply_command

TABLES = ("dim_game", "dim_player", "fct_event", "fct_stint", "fct_shot", "mart_schedule")


def find_file_names(files, text):
    return [name for name in files if text in name]


def build_features(home):
    run_cli(home, "build", "--through", "features")
    return [query_frame(home, f"from {table} order by all") for table in TABLES]


def assert_commands_match_single_import(
    directory, file_versions, commands_by_build, before_build=lambda home: None
):
    """Run each group of commands and build, then compare with a single import."""
    home, inputs, remaining_names = directory / "home", directory / "in", []
    for commands in commands_by_build:
        for command, names in commands:
            remaining_names = apply_command(
                home, inputs, file_versions, remaining_names, command, names
            )
        before_build(home)
        actual_tables = build_features(home)
    apply_command(directory / "expected", inputs, file_versions, [], "import", remaining_names)
    for actual, expected in zip(actual_tables, build_features(directory / "expected"), strict=True):
        assert len(expected) > 0
        pd.testing.assert_frame_equal(actual, expected, check_exact=True)


def add_stray_files(home):
    """Add AppleDouble files and conflicted copies beside each batch and Parquet file."""
    for batch in Home(home).list_batches():
        shutil.copytree(batch, f"{batch} (conflicted copy)", dirs_exist_ok=True)
    for path in [*home.glob("raw/*/*.parquet"), *home.glob("fits/*/*.parquet")]:
        if not path.name.startswith("._") and "onflict" not in path.name:
            path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7")
            for suffix in (" (Ann's conflicted copy 2025-01-02)", ".sync-conflict-20250102-030405"):
                shutil.copy(path, path.with_stem(path.stem + suffix))
