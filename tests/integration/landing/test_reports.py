from datetime import date

import pytest

from support.harness import run_cli
from support.landing.file_builders import build_report_page, read_raw_table, write_files


def import_page(home, directory, page, **options):
    return run_cli(home, "import", write_files(directory, {"page": page}) / "page", **options)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_report_shifts_have_the_chart_format(new_home, tmp_path, encoding):
    import_page(new_home, tmp_path, build_report_page("Away").decode().encode(encoding))
    columns = ("is_home", "sweater_number", "period", "start_time", "end_time")
    assert [
        tuple(map(shift.get, columns)) for shift in read_raw_table(new_home, "report_shift")
    ] == [
        (False, 4, 1, "00:00", "00:41"),
        (False, 4, 4, "02:05", "03:00"),
        (False, 31, 1, "00:00", "20:00"),
    ]


@pytest.mark.parametrize(
    ("label", "day", "team_game_number", "game_id"),
    [
        ("Game 0111", date(2023, 10, 27), 8, 2023020111),
        ("Match/Game 0570", date(2011, 1, 2), 38, 2010020570),
        ("Game 1301", date(2024, 4, 17), 82, 2023021301),
        ("Game 0111", date(2024, 4, 21), 1, 2023030111),
        ("Game 0416", date(2020, 9, 28), 25, 2019030416),
        ("Game 0151", date(2021, 4, 20), 46, 2020020151),
    ],
    ids=["autumn", "bilingual", "spring", "playoff", "playoff of 2020", "postponed"],
)
def test_the_game_id_is_inferred_from_the_content(
    new_home, tmp_path, label, day, team_game_number, game_id
):
    import_page(
        new_home,
        tmp_path,
        build_report_page(label=label, day=day, team_game_number=team_game_number),
    )
    assert {
        (shift["game_id"], shift["game_date"]) for shift in read_raw_table(new_home, "report_shift")
    } == {(game_id, day)}


@pytest.mark.parametrize(
    ("page", "expected_summary"),
    [
        (build_report_page(status="End of Period 2"), "unfinished game 1"),
        (build_report_page(shifts={}), "empty shift chart 1"),
        (
            build_report_page().replace(b"Time On Ice Report", b"Event Summary"),
            "unused NHL response 1",
        ),
    ],
    ids=["in progress", "no shifts", "another report"],
)
def test_an_unusable_report_is_skipped(new_home, tmp_path, page, expected_summary):
    assert expected_summary in import_page(new_home, tmp_path, page).stdout


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (build_report_page()[:-200], "is truncated at byte"),
        (build_report_page(label="Game"), "without its game's number and date"),
        (build_report_page().replace(b"October 12", b"October 32"), "impossible date"),
    ],
    ids=["truncated", "no number", "bad date"],
)
def test_an_invalid_report_is_an_error(new_home, tmp_path, page, cause):
    assert cause in import_page(new_home, tmp_path, page, check=False).stderr
    assert not read_raw_table(new_home, "file")
