import csv
import io
from unittest import mock

import duckdb
import pyarrow.parquet as pq
import pytest

from rinkhouse.warehouse.export import write_csv
from support.harness import run_cli

FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", '=HYPERLINK("a","b")']
PLAIN = ["Stützle", "O'Reilly", 'a "b", c\nd', "Jean-Luc", "a;b", ""]


@pytest.fixture
def published_home(new_home):
    new_home.mkdir()
    with duckdb.connect(new_home / "marts.duckdb") as marts:
        marts.execute(
            'create table names as select unnest(?) as "=name", -1.5::double as gsax, -2 as goals,'
            " null::integer as toi, [1, 2] as ids",
            [FORMULAS + PLAIN],
        )
        marts.execute("create table nothing (season integer)")
    return new_home


def test_csv_keeps_text_as_text_and_numbers_as_numbers(published_home, tmp_path):
    run_cli(published_home, "export", tmp_path / "out", "--format", "csv")
    with (tmp_path / "out/names.csv").open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert header == ["'=name", "gsax", "goals", "toi", "ids"]
    assert [row[0] for row in rows] == [f"'{text}" for text in FORMULAS] + PLAIN
    assert {tuple(row[1:]) for row in rows} == {("-1.5", "-2", "", "[1, 2]")}
    assert (tmp_path / "out/nothing.csv").read_text() == "season\n"


def test_csv_quotes_only_where_needed_and_keeps_duplicate_names():
    relation = duckdb.sql(
        "select 'a;=1' as x, '' as x, null::varchar as \"@y\", '#1' as z, 'a' || chr(13) as z"
    )
    write_csv(relation, output := io.StringIO())
    assert output.getvalue() == 'x,x,"\'@y",z,z\n"a;=1","",,#1,"a\r"\n'


def test_csv_keeps_row_order_across_batches():
    write_csv(duckdb.sql("select range as id from range(25000)"), output := io.StringIO())
    assert output.getvalue().split() == ["id", *map(str, range(25_000))]


def test_csv_is_written_before_the_query_finishes():
    output = mock.Mock(write=mock.Mock(side_effect=[None, None, BrokenPipeError]))
    with duckdb.connect() as connection, pytest.raises(BrokenPipeError):
        write_csv(connection.sql("from range(1000000000000)"), output)
    assert output.write.call_args_list[1].args[0].startswith("0\n1\n")


def test_parquet_is_the_default_and_changes_no_value(published_home):
    result = run_cli(published_home, "export", "--table", "names")
    assert result.stdout.splitlines() == [str(published_home / "export/names.parquet")]
    (file,) = (published_home / "export").iterdir()
    assert pq.ParquetFile(file).read()["=name"].to_pylist() == FORMULAS + PLAIN


def test_invalid_arguments_are_rejected_before_anything_is_written(published_home, tmp_path):
    unknown = run_cli(published_home, "export", "--table", "names", "--table", "nmaes", check=False)
    assert "Published tables: names, nothing." in unknown.stderr
    assert not (published_home / "export").exists()
    onto_file = run_cli(published_home, "export", published_home / "marts.duckdb", check=False)
    assert "is a file" in onto_file.stderr
    assert "rinkhouse build" in run_cli(tmp_path / "empty", "export", check=False).stderr
