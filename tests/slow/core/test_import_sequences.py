"""Random sequences of imports and removals, and the removal of a game and a season."""

from random import Random

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from support.core.import_order import add_stray_files, assert_commands_match_single_import
from support.harness import query_frame, query_scalar, run_cli


@settings(
    max_examples=3,
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(seed=st.integers(2, 2**32))
def test_random_imports_and_removals_equal_single_import(file_versions, tmp_path_factory, seed):
    random, names = Random(seed), sorted(file_versions)
    commands_by_build = [
        [
            ("import", random.sample(names, len(names) * 2 // 3)),
            ("remove", random.sample(names, len(names) // 4)),
            ("import", random.sample(names, len(names) // 4)),
        ]
        for _ in range(2)
    ]
    assert_commands_match_single_import(
        tmp_path_factory.mktemp("sequence"), file_versions, commands_by_build
    )


def list_tables_with(home, column, key):
    """Return the published tables that have a row where `column` equals `key`."""
    tables = query_frame(
        home, f"select table_name from duckdb_columns() where column_name = '{column}'"
    )
    return [
        table
        for table in tables["table_name"]
        if query_scalar(home, f"select count(*) from {table} where {column} = {key}")
    ]


def test_removed_game_and_season_are_deleted_from_every_mart(home):
    game_id = query_scalar(home, "select max(game_id) from dim_game")
    season = query_scalar(home, "select min(season) from dim_game")
    listing = [line.split() for line in run_cli(home, "files", "list").stdout.splitlines()]
    file_ids = [row[0] for row in listing if str(game_id) in row or f"/{season}/" in row[-1]]
    scored_shot_sql = (
        f"select count(xg) from fct_shot_xg where season > {season} and game_id < {game_id}"
    )
    scored_shot_count = query_scalar(home, scored_shot_sql)
    add_stray_files(home)
    run_cli(home, "files", "remove", *file_ids)
    run_cli(home, "build")
    # The season's schedule still lists the game.
    assert set(list_tables_with(home, "game_id", game_id)) <= {"mart_schedule"}
    assert list_tables_with(home, "season", season) == []
    assert query_scalar(home, scored_shot_sql) == scored_shot_count
