"""Joining and validating feature tables, on published marts and on a warehouse."""

import duckdb
import pytest

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.build_state import BuildState
from rinkhouse.warehouse.graph import Node
from rinkhouse.xg.dataset import ShotDataset
from rinkhouse.xg.feature_tables import check_feature_tables, select_shots
from rinkhouse.xg.recipe_schema import Recipe

TABLES = """
    create table fct_shot as from (values (1, 1, 80), (1, 2, 60)) t(game_id, event_id, x);
    create table speeds as from (values (1, 1, 90), (1, 7, 50)) t(game_id, event_id, speed);
    create table screens as from (values (1, 2, 3)) t(game_id, event_id, "screen ""count"" ");
    create table mart_fast_shot as select *, 0.5 as xg from fct_shot natural join speeds;
"""


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        yield connection.execute(TABLES)


def read_shots(connection, columns=None):
    return connection.sql(f"from ({select_shots(connection, columns)}) order by all").fetchall()


def store_graph(connection, **fields):
    node = Node("model", "speeds", path="models/speeds.sql", tags=["xg_features"], **fields)
    connection.execute("create schema build_state")
    BuildState(graph={"model.mine.speeds": node}).save(connection)


def test_read_only_marts_give_each_shot_once_with_null_for_a_missing_row(tmp_path):
    with duckdb.connect(tmp_path / "marts.duckdb") as connection:
        connection.execute(TABLES)
    with duckdb.connect(tmp_path / "marts.duckdb", read_only=True) as connection:
        assert read_shots(connection) == [(1, 1, 80, None, 90), (1, 2, 60, 3, None)]


def test_only_the_tables_of_the_requested_columns_are_read(connection):
    connection.execute("insert into screens from screens")
    assert read_shots(connection, ["x", "speed"]) == [(1, 1, 80, 90), (1, 2, 60, None)]
    assert "join" not in select_shots(connection, ["x"])


def test_a_column_of_another_mart_is_not_joined(connection):
    assert read_shots(connection, ["xg"]) == [(1, 1, 80), (1, 2, 60)]


def test_a_duplicate_key_is_rejected(connection):
    connection.execute("insert into speeds values (1, 1, 91)")
    with pytest.raises(RinkhouseError, match=r"speeds has a duplicate key: 2 rows .* event_id 1"):
        select_shots(connection, ["speed"])


def test_a_column_in_two_tables_is_rejected(connection):
    connection.execute("create table copied as from speeds")
    with pytest.raises(RinkhouseError, match="speed is in both copied and speeds"):
        select_shots(connection, ["speed"])


def test_the_warehouse_ignores_the_table_of_a_renamed_model(connection):
    connection.execute("create table old_speeds as select * replace (0 as speed) from speeds")
    store_graph(connection, schema="main", materialized="table")
    assert read_shots(connection) == [(1, 1, 80, 90), (1, 2, 60, None)]


@pytest.mark.parametrize(("schema", "materialized"), [("private", "table"), ("main", "ephemeral")])
def test_an_unpublished_feature_table_is_rejected(connection, schema, materialized):
    store_graph(connection, schema=schema, materialized=materialized)
    with pytest.raises(RinkhouseError, match=r"models/speeds\.sql .* is not published"):
        select_shots(connection, ["speed"])


def build_graph(*names, parents=()):
    return {
        name: Node("model", name, schema="main", tags=["xg_features"], parents=list(parents))
        for name in names
    }


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("game_id, event_id, 1 as X", "X is in both fct_shot and tested"),
        ("game_id, event_id, 1 as speed", "speed is in both speeds and tested"),
        ("game_id, 1 as angle", "tested has no column event_id"),
        ("game_id, 1 as event_id", "tested has a duplicate key"),
    ],
)
def test_an_invalid_feature_table_is_rejected(connection, columns, message):
    connection.execute(f"create table tested as select {columns} from fct_shot")
    check_feature_tables(connection, build_graph("speeds", "screens"))
    with pytest.raises(RinkhouseError, match=message):
        check_feature_tables(connection, build_graph("speeds", "tested"))


def test_a_feature_table_that_depends_on_a_fit_is_rejected(connection):
    graph = {
        "shot_xg": Node("source", "shot_xg", schema="fits"),
        "mart_shot": Node("model", "mart_shot", schema="main", parents=["shot_xg"]),
    } | build_graph("speeds", parents=["mart_shot"])
    with pytest.raises(RinkhouseError, match="speeds reads mart_shot, which depends on a fitted"):
        check_feature_tables(connection, graph)


def load_feature(expression):
    """Return the feature `expression` as a recipe reads it, for a table that lacks one shot."""
    with duckdb.connect() as connection:
        connection.execute(f"""
            create table fct_shot as
            select 1 as game_id, range as event_id, range as event_order, 20232024 as season,
                date '2024-01-01' as game_date, 1 as shooter_id, 2 as goalie_id, false as is_goal,
                true as is_on_goal, false as is_blocked, false as is_penalty_shot,
                true as is_located
            from range(2);
            create table mine as select 1 as game_id, 1 as event_id, {expression} as tested
        """)
        dataset = ShotDataset(connection, Recipe("mine", ["tested"], learner="logistic"))
        return dataset.load_season(20232024)["tested"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [("true", 1), ("2::hugeint", 2), ("0.5", 0.5), ("'a'", "a"), ("'a'::enum('a', 'b')", "a")],
)
def test_a_recipe_reads_each_supported_type(expression, expected):
    values = load_feature(expression)
    assert list(values.isna()) == [True, False]
    assert values[1] == expected


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("date '2024-01-01'", "tested has the type DATE"),
        ("[1]", r"tested has the type INTEGER\[\]"),
        ("1 / 0", "tested is infinite at game_id 1 and event_id 1"),
    ],
)
def test_a_value_that_no_learner_accepts_is_rejected(expression, message):
    with pytest.raises(RinkhouseError, match=message):
        load_feature(expression)
