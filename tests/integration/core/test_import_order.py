"""Any sequence of imports and removals gives the tables of one import of the remaining files."""

from random import Random

import pytest

from support.core.import_order import (
    add_stray_files,
    assert_commands_match_single_import,
    find_file_names,
)
from support.harness import query_scalar

pytestmark = pytest.mark.xdist_group("order")


def test_reimports_and_removals_in_two_builds_with_stray_files(file_versions, tmp_path):
    names = Random(1).sample(sorted(file_versions), len(file_versions))
    last_game = find_file_names(file_versions, "play-by-play")[-1]
    first_commands = [("import", names[::2]), ("import", ["game-d", "chart-b", last_game])]
    second_commands = [
        ("import", names[1::2]),
        ("import", ["game-a", "chart-a", "roster-b", "correction-b"]),
        ("remove", [last_game, "game-a", "correction-b", "correction-a", "roster-c", "schedule-a"]),
    ]
    assert_commands_match_single_import(
        tmp_path, file_versions, [first_commands, second_commands], add_stray_files
    )
    assert query_scalar(tmp_path / "home", "select count(*) from dim_game") == 7
