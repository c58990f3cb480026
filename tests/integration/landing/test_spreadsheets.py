"""Importing CSV files and workbooks through the CLI."""

import pytest

from support.harness import run_cli
from support.landing.file_builders import build_zip, read_raw_table, write_files
from support.landing.workbooks import CORRECTION_ROWS, XG_ROWS, build_workbook

RESULTS_HEADER = "date,home_team,away_team,home_score,away_score,tournament"


@pytest.mark.parametrize("is_zipped", [False, True])
def test_each_visible_sheet_of_a_workbook_is_imported(new_home, tmp_path, is_zipped):
    workbook = build_workbook(notes=[["a", "b"]], xg=XG_ROWS, fixes=CORRECTION_ROWS, hidden=XG_ROWS)
    content = build_zip({"inner.xlsx": workbook}) if is_zipped else workbook
    run_cli(new_home, "import", write_files(tmp_path / "in", {"file": content}))
    assert [
        [row[name] for name in XG_ROWS[0]] for row in read_raw_table(new_home, "soccer_npxg")
    ] == XG_ROWS[1:]
    assert [row["value"] for row in read_raw_table(new_home, "correction")] == ["0651", "12:34"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            b"player,team,position,caps,club,height\nAl,A,GK,3,B,190\n",
            "looks like squads without the columns tournament and year",
        ),
        (b"game_id,event_id,column,value\n1,2,x,3\n", "corrections without the column field"),
        (b"alias,name\nAl,Alan\n", "aliases without the column team"),
        ("alias,name,team\nZoë,Al,A\n".encode("cp1252"), "not UTF-8 text: byte 0xeb on line 2"),
    ],
)
def test_a_nearly_valid_table_in_a_directory_is_an_error(new_home, tmp_path, content, cause):
    result = run_cli(
        new_home, "import", write_files(tmp_path / "in", {"t.csv": content}), check=False
    )
    assert result.returncode == 1
    assert cause in result.stderr


def test_an_exported_forecast_is_skipped_even_when_named(new_home, tmp_path):
    content = b"tournament,year,team,player,position,p_score\nCup,2030,A,Al,GK,0.1\n"
    result = run_cli(
        new_home, "import", write_files(tmp_path / "in", {"renamed": content}) / "renamed"
    )
    assert "table exported by rinkhouse 1" in result.stdout
    assert not read_raw_table(new_home, "soccer_squad")


def test_an_invalid_csv_file_is_reported_and_a_valid_one_is_imported(new_home, tmp_path):
    files = {
        "good.txt": b"as_of,team,player,npxg_per_90\n2030-05-21,A,Al,0.45\n",
        "bad.csv": f"{RESULTS_HEADER}\n2030-06-11,A,B,one,0,Cup\n".encode(),
    }
    result = run_cli(new_home, "import", *write_files(tmp_path, files).iterdir(), check=False)
    assert result.returncode != 0
    assert "soccer_npxg 1" in result.stdout
    assert "bad.csv has 'one' as home_score on line 2. Write a whole number" in result.stderr


def test_real_results_are_rejected_by_a_simulated_home(new_home, tmp_path):
    files = {
        "simulated.csv": f"{RESULTS_HEADER},simulated\n2030-06-11,A,B,1,0,Cup,True\n".encode(),
        "real.csv": f"{RESULTS_HEADER}\n2030-06-11,C,D,1,0,Cup\n".encode(),
    }
    write_files(tmp_path, files)
    run_cli(new_home, "import", tmp_path / "simulated.csv")
    result = run_cli(new_home, "import", tmp_path / "real.csv", check=False)
    assert result.returncode != 0
    assert "never share a home" in result.stderr
